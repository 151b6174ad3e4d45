//! The baseline for a hook with a model: embeds standard input with the model in a folder, and no more.

use std::error::Error;
use std::path::PathBuf;
use std::{env, io};

use rten::{Model, Value};
use tokenizers::Tokenizer;

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let folder = PathBuf::from(env::args_os().nth(1).unwrap_or_default());
    let mut tokenizer = Tokenizer::from_file(folder.join("tokenizer.json"))?;
    let encoded =
        tokenizer.with_padding(None).encode_fast(io::read_to_string(io::stdin())?, true)?;
    let model = Model::load_file(folder.join("model.onnx"))?;

    let mut inputs = Vec::new();
    for (name, numbers) in [
        ("input_ids", encoded.get_ids()),
        ("attention_mask", encoded.get_attention_mask()),
        ("token_type_ids", encoded.get_type_ids()),
    ] {
        let numbers: Vec<i32> = numbers.iter().map(|number| number.cast_signed()).collect();
        inputs.push((model.node_id(name)?, Value::from_shape([1, numbers.len()], numbers)?.into()));
    }
    let [states] = model.run_n(inputs, [model.output_ids()[0]], None)?;
    println!("{}", states.into_shape_vec::<f32, 3>()?.1.iter().sum::<f32>());
    Ok(())
}
