//! A model small enough to make in a test: a table in which the words of one topic share a vector.
#![allow(dead_code, clippy::unwrap_used, reason = "each test program uses its own part")]

use std::fs;
use std::path::Path;

use serde_json::{Map, Value, json};

const TOPICS: [&str; 4] =
    ["cat kitten feline 猫", "boat yacht sailing", "bread sourdough loaf", "violin fiddle"];
const WIDTH: usize = 64;

/// Writes the model as the hub lays one out.
pub fn write(folder: &Path) {
    fs::create_dir_all(folder.join("onnx")).unwrap();
    fs::write(folder.join("onnx/model.onnx"), network()).unwrap();
    fs::write(folder.join("tokenizer.json"), tokenizer()).unwrap();
}

/// Each word with its topic. Token 0 is any other word.
fn words() -> impl Iterator<Item = (&'static str, usize)> {
    TOPICS
        .iter()
        .zip(0..)
        .flat_map(|(words, topic)| words.split(' ').map(move |word| (word, topic)))
}

pub fn tokenizer() -> Vec<u8> {
    let tokens = ["[UNK]"].into_iter().chain(words().map(|(word, _)| word));
    let vocab: Map<String, Value> =
        tokens.zip(0..).map(|(it, id)| (it.into(), json!(id))).collect();
    let tokenizer = json!({
        "normalizer": { "type": "Lowercase" },
        "pre_tokenizer": { "type": "Whitespace" },
        "model": { "type": "WordLevel", "vocab": vocab, "unk_token": "[UNK]" },
    });
    tokenizer.to_string().into_bytes()
}

/// ONNX's protocol buffer for one `Gather` from the table.
pub fn network() -> Vec<u8> {
    let rows: Vec<Option<usize>> = [None].into_iter().chain(words().map(|it| Some(it.1))).collect();
    let cells =
        rows.iter().flat_map(|&topic| (0..WIDTH).map(move |at| f32::from(topic == Some(at))));
    let data: Vec<u8> = cells.flat_map(f32::to_le_bytes).collect();
    let table =
        [number(1, rows.len()), number(1, WIDTH), number(2, 1), part(8, "table"), part(9, data)];
    let gather = [part(1, "table"), part(1, "input_ids"), part(2, "states"), part(4, "Gather")];
    let graph = [
        part(1, gather.concat()),
        part(5, table.concat()),
        part(11, part(1, "input_ids")),
        part(12, part(1, "states")),
    ];
    [number(1, 8), part(7, graph.concat()), part(8, number(2, 14))].concat()
}

fn number(field: usize, value: usize) -> Vec<u8> {
    [varint(field << 3), varint(value)].concat()
}

fn part(field: usize, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    [varint(field << 3 | 2), varint(bytes.as_ref().len()), bytes.as_ref().to_vec()].concat()
}

fn varint(value: usize) -> Vec<u8> {
    if value < 128 {
        vec![value as u8]
    } else {
        [vec![value as u8 | 128], varint(value >> 7)].concat()
    }
}
