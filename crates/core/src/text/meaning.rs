//! What a text means, as a direction that a sentence-embedding model gives it.

use std::error::Error;
use std::path::Path;

use rten::{Model, NodeId, Value};
use serde::{Deserialize, Serialize};
use tokenizers::{Tokenizer, TruncationParams};

/// The work grows with the square of this, and small models were trained on no more.
const MOST_TOKENS: usize = 128;
/// Enough for those tokens in any language. The tokenizer would read all before it cuts.
const MOST_BYTES: usize = 2048;

/// Texts that have nothing to do with one another.
const UNRELATED: [&str; 10] = [
    "How do I renew my passport?",
    "The soup needs more salt.",
    "Sort the list by date, newest first.",
    "Who won the match last night?",
    "My knee hurts when I climb stairs.",
    "Interest rates fell again this quarter.",
    "Write a song for her birthday.",
    "The compiler rejects this function.",
    "Whales migrate south in winter.",
    "Which paint is best for a wooden fence?",
];

/// Why a model could not be loaded or run, in its libraries' words.
pub(crate) type Fault = Box<dyn Error + Send + Sync>;

/// How a model's vectors for the tokens become one for the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pooling {
    Mean,
    First,
}

/// A direction, at a byte for each dimension, since a hook reads one for every skill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Meaning {
    parts: Vec<i8>,
    length: f32,
}

impl Meaning {
    fn new(vector: &[f32]) -> Self {
        let largest = vector.iter().fold(f32::MIN_POSITIVE, |most, part| part.abs().max(most));
        let parts: Vec<i8> =
            vector.iter().map(|part| (part / largest * 127.0).round() as i8).collect();
        Self { length: dot(&parts, &parts).sqrt().max(1.0), parts }
    }

    /// The direction between these, each with its weight.
    pub fn blend(meanings: &[(Self, f32)]) -> Self {
        let mut sum = vec![0.0; meanings.first().map_or(0, |(first, _)| first.parts.len())];
        for (Self { parts, length }, weight) in meanings {
            for (sum, &part) in sum.iter_mut().zip(parts) {
                *sum += weight * f32::from(part) / length;
            }
        }
        Self::new(&sum)
    }

    /// 1 for the same meaning.
    pub fn cosine(&self, other: &Self) -> f32 {
        dot(&self.parts, &other.parts) / (self.length * other.length)
    }
}

fn dot(a: &[i8], b: &[i8]) -> f32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>() as f32
}

/// A loaded model.
pub(crate) struct Embedder {
    network: Model,
    tokenizer: Tokenizer,
    pooling: Pooling,
}

impl Embedder {
    /// `network` is an ONNX export of a BERT-like encoder, and `tokenizer` its `tokenizer.json`.
    pub fn load(network: &Path, tokenizer: &Path, pooling: Pooling) -> Result<Self, Fault> {
        let mut tokenizer = Tokenizer::from_file(tokenizer)
            .map_err(|cause| format!("its tokenizer cannot be read: {cause}"))?;
        let cut = TruncationParams { max_length: MOST_TOKENS, ..TruncationParams::default() };
        tokenizer.with_padding(None).with_truncation(Some(cut))?;
        let network = Model::load_file(network)
            .map_err(|cause| format!("its ONNX file cannot be read: {cause}"))?;
        Ok(Self { network, tokenizer, pooling })
    }

    /// The cosine that this model gives unrelated texts: near 0 for some models, and 0.7 for others.
    pub fn chance(&self) -> Result<f32, Fault> {
        let meanings = UNRELATED.iter().map(|text| self.embed(text));
        let meanings = meanings.collect::<Result<Vec<_>, _>>()?;
        let pairs = (0..)
            .zip(&meanings)
            .flat_map(|(at, one)| meanings[..at].iter().map(|other| one.cosine(other)));
        let cosines: Vec<f32> = pairs.collect();
        Ok(cosines.iter().sum::<f32>() / cosines.len() as f32)
    }

    /// The meaning of the text's opening. Texts go one at a time, since a quantised model would
    /// let those of a batch change one another.
    pub fn embed(&self, text: &str) -> Result<Meaning, Fault> {
        let encoded =
            self.tokenizer.encode_fast(&text[..text.floor_char_boundary(MOST_BYTES)], true)?;
        let input = |&node: &NodeId| {
            let numbers = match self.network.node_info(node).and_then(|info| info.name()) {
                Some("input_ids") => encoded.get_ids(),
                Some("attention_mask") => encoded.get_attention_mask(),
                Some("token_type_ids") => encoded.get_type_ids(),
                other => {
                    return Err(format!("it asks for '{}', not text", other.unwrap_or("")).into());
                }
            };
            let numbers: Vec<i32> = numbers.iter().map(|number| number.cast_signed()).collect();
            Ok((node, Value::from_shape([1, numbers.len()], numbers)?.into()))
        };
        let inputs = self.network.input_ids().iter().map(input).collect::<Result<_, Fault>>()?;
        let &output = self.network.output_ids().first().ok_or("it has no output")?;
        let [states] = self.network.run_n(inputs, [output], None)?;
        let ([_, _, width], states) = states
            .into_shape_vec::<f32, 3>()
            .map_err(|_| "its output is not a vector for each token")?;

        let pooled = if self.pooling == Pooling::First { 1 } else { usize::MAX };
        let mut sum = vec![0.0; width];
        for token in states.chunks(width.max(1)).take(pooled) {
            sum.iter_mut().zip(token).for_each(|(sum, part)| *sum += part);
        }
        Ok(Meaning::new(&sum))
    }
}
