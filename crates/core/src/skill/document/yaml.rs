//! Reads YAML within limits, and notes where in the text each key stands.

use std::cell::Cell;
use std::fmt;
use std::ops::Range;

use serde::de::VariantAccess;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use serde_yaml::value::{Tag, TaggedValue};
use serde_yaml::{Mapping, Value};

const MAX_DEPTH: usize = 32;
/// The parser's time grows with the square of the open brackets, before any depth is known.
const MAX_BRACKETS: usize = 2000;
/// How many times its own size a text may expand to, where a value costs `VALUE_BYTES` and its text.
const MAX_EXPANSION: usize = 100;
const VALUE_BYTES: usize = 32;
const OVER_EXPANSION: &str = "aliases expand it over the limit of 100 times its size";

/// A key of a map, in the order of the map's entries.
#[derive(Clone, Debug)]
pub(super) struct Key {
    /// Its text, inside any quotes. Unknown for a key with escapes.
    pub place: Option<Range<usize>>,
    /// The keys of its value, if that is a map.
    pub inner: Vec<Key>,
}

/// A value, and its keys if it is a map.
pub(super) type Node = (Value, Vec<Key>);

/// Why a text was refused.
#[derive(Debug)]
pub(super) struct Fault {
    pub kind: FaultKind,
    pub error: serde_yaml::Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FaultKind {
    /// The parser's own complaint, which a repair may mend.
    Syntax,
    OverLimit,
    RepeatedKey,
}

pub(super) fn read(text: &str) -> Result<Node, Fault> {
    let (budget, kind) =
        (Cell::new((text.len() + 1) * MAX_EXPANSION), Cell::new(FaultKind::Syntax));
    let reader = NodeReader { text, budget: &budget, fault: &kind, depth: 0 };
    let node = if text.bytes().filter(|byte| matches!(byte, b'[' | b'{')).count() > MAX_BRACKETS {
        Err(reader.refuse(FaultKind::OverLimit, "the nesting is over the limit of 2,000 brackets"))
    } else {
        reader.deserialize(serde_yaml::Deserializer::from_str(text))
    };
    node.map_err(|error| Fault { kind: kind.get(), error })
}

#[derive(Clone, Copy)]
struct NodeReader<'a> {
    text: &'a str,
    budget: &'a Cell<usize>,
    /// Serde passes only words through the parser, so the kind goes round it.
    fault: &'a Cell<FaultKind>,
    depth: usize,
}

impl NodeReader<'_> {
    fn refuse<E: de::Error>(self, kind: FaultKind, cause: impl fmt::Display) -> E {
        self.fault.set(kind);
        E::custom(cause)
    }

    fn spend<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        let left = self.budget.get().checked_sub(bytes + VALUE_BYTES);
        self.budget.set(left.ok_or_else(|| self.refuse(FaultKind::OverLimit, OVER_EXPANSION))?);
        Ok(())
    }

    fn scalar<E: de::Error>(self, value: impl Into<Value>) -> Result<Node, E> {
        let value = value.into();
        self.spend(value.as_str().map_or(0, str::len))?;
        Ok((value, Vec::new()))
    }

    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            return Err(
                self.refuse(FaultKind::OverLimit, "the nesting is over the limit of 32 levels")
            );
        }
        self.spend(0)?;
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for NodeReader<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for NodeReader<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a YAML value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.scalar(Value::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.scalar(Value::Null)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Node, E> {
        self.scalar(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Node, E> {
        self.scalar(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Node, E> {
        self.scalar(value)
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<Node, E> {
        self.scalar(value.to_string())
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Node, E> {
        self.scalar(value.to_string())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Node, E> {
        self.scalar(value)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Node, E> {
        self.scalar(value)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let inner = self.deeper()?;
        let mut items = Vec::new();
        while let Some((item, _)) = access.next_element_seed(inner)? {
            items.push(item);
        }
        Ok((Value::Sequence(items), Vec::new()))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let reader = self.deeper()?;
        let (mut mapping, mut keys) = (Mapping::new(), Vec::new());
        while let Some((key, place)) = access.next_key_seed(KeyReader { reader, seen: &mapping })? {
            let (value, inner) = access.next_value_seed(reader)?;
            mapping.insert(key, value);
            keys.push(Key { place, inner });
        }
        Ok((Value::Mapping(mapping), keys))
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, access: A) -> Result<Node, A::Error> {
        let (tag, content) = access.variant::<String>()?;
        self.spend(tag.len())?;
        let (value, keys) = content.newtype_variant_seed(self)?;
        let tagged = TaggedValue { tag: Tag::new(format!("!{tag}")), value };
        Ok((Value::Tagged(Box::new(tagged)), keys))
    }
}

/// Reads a key as the text that it is written in.
struct KeyReader<'a> {
    reader: NodeReader<'a>,
    seen: &'a Mapping,
}

impl<'de> DeserializeSeed<'de> for KeyReader<'_> {
    type Value = (Value, Option<Range<usize>>);

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for KeyReader<'_> {
    type Value = (Value, Option<Range<usize>>);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        if self.seen.contains_key(key) {
            return Err(self.reader.refuse(
                FaultKind::RepeatedKey,
                format!("the key '{key}' appears twice; keep one"),
            ));
        }
        self.reader.spend(key.len())?;
        // The parser lends a slice of the input where it can, and a slice's address is its place.
        let text = self.reader.text;
        let start = key.as_ptr().addr().checked_sub(text.as_ptr().addr());
        let place = start.map(|start| start..start + key.len());
        Ok((key.into(), place.filter(|place| text.get(place.clone()).is_some())))
    }
}
