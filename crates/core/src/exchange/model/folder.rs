//! Finds a model's files in a folder that is laid out as on the Hugging Face hub.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::base::error::{At, Error, Result};
use crate::disk::files::read_json;
use crate::text::meaning::Pooling;

/// The names that exporters use, quantised ones first since they load in a quarter of the time.
const NETWORKS: [&str; 5] = [
    "model_quantized.onnx",
    "model_int8.onnx",
    "model_quint8_avx2.onnx",
    "model_qint8_arm64.onnx",
    "model.onnx",
];

pub(super) struct Found {
    pub name: String,
    pub network: PathBuf,
    pub tokenizer: PathBuf,
    pub pooling: Pooling,
}

#[derive(Deserialize)]
struct PoolingConfig {
    #[serde(default)]
    pooling_mode_cls_token: bool,
}

pub(super) fn find(folder: &Path) -> Result<Found> {
    let folder = dunce::canonicalize(folder).at(folder)?;
    let lacks = |what: &str| {
        Error::Invalid(format!(
            "{} has no {what}. A model's folder holds tokenizer.json, and onnx/model_quantized.onnx \
             or onnx/model.onnx",
            folder.display()
        ))
    };
    let mut networks =
        NETWORKS.iter().flat_map(|name| [folder.join("onnx").join(name), folder.join(name)]);
    let network = networks.find(|path| path.is_file()).ok_or_else(|| lacks("ONNX model"))?;
    let tokenizer = folder.join("tokenizer.json");
    if !tokenizer.is_file() {
        return Err(lacks("tokenizer"));
    }
    let pooling = match read_json(&folder.join("1_Pooling/config.json"))? {
        Some(PoolingConfig { pooling_mode_cls_token: true }) => Pooling::First,
        _ => Pooling::Mean,
    };
    Ok(Found { name: name_of(&folder), network, tokenizer, pooling })
}

/// The hub's own clients keep a model in `models--OWNER--NAME/snapshots/REVISION`.
fn name_of(folder: &Path) -> String {
    let cached = folder.ancestors().nth(2).and_then(|above| {
        Some(above.file_name()?.to_str()?.strip_prefix("models--")?.replace("--", "/"))
    });
    cached.unwrap_or_else(|| folder.file_name().unwrap_or_default().to_string_lossy().into_owned())
}
