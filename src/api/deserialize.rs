//! A parsed input as a `serde` data source. [`Typed`](super::Typed) documents the mapping.

use serde::de::value::{Error, SeqDeserializer, StrDeserializer};
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, Error as _, IntoDeserializer,
    MapAccess, VariantAccess, Visitor,
};

use crate::format::{ChoiceId, Int, Item, Kind, Parsed, Schema, ScopeId, Value, VariableId};

pub(super) fn deserialize<T: DeserializeOwned>(
    schema: &Schema,
    parsed: &Parsed,
) -> Result<T, Error> {
    T::deserialize(Part {
        schema,
        parsed,
        scope: ScopeId::ROOT,
        what: What::Record(&[]),
        depth: 0,
        turn: 0,
    })
}

/// A part of the input. It is a list until `depth` reaches that of `scope`.
#[derive(Clone, Copy)]
struct Part<'a> {
    schema: &'a Schema,
    parsed: &'a Parsed,
    scope: ScopeId,
    what: What<'a>,
    /// How many of the repeats down to `scope` have been entered.
    depth: usize,
    /// Of the last of those.
    turn: usize,
}

#[derive(Clone, Copy)]
enum What<'a> {
    Value(VariableId),
    /// One turn of the scope: a line, a case or the whole input. As a tuple it has these values.
    Record(&'a [VariableId]),
}

impl<'a> Part<'a> {
    /// The elements, if it is a list.
    #[inline]
    fn elements(self) -> Option<impl ExactSizeIterator<Item = Self>> {
        let repeat = *self.schema.scope(self.scope).path.get(self.depth)?;
        let depth = self.depth + 1;
        Some(
            (self.parsed.turns(repeat, self.turn)).map(move |turn| Self {
                depth,
                turn,
                ..self
            }),
        )
    }

    #[inline]
    fn is_list(self) -> bool {
        self.depth < self.schema.scope(self.scope).path.len()
    }

    /// The value, if it is a single one.
    #[inline]
    fn value(self) -> Option<Value> {
        match self.what {
            What::Value(variable) if !self.is_list() => Some(self.parsed.get(variable, self.turn)),
            _ => None,
        }
    }

    #[inline]
    fn of_variable(self, variable: VariableId) -> Self {
        let (scope, what) = (self.schema.facts(variable).scope, What::Value(variable));
        Self {
            scope,
            what,
            ..self
        }
    }

    fn holds(self, scope: ScopeId) -> bool {
        self.scope == ScopeId::ROOT || self.schema.scope(scope).path.contains(&self.scope)
    }

    /// The variables in this record, with their names.
    fn variables(self) -> impl Iterator<Item = (VariableId, &'a str)> {
        let inside = move |&variable: &VariableId| self.holds(self.schema.facts(variable).scope);
        let variables = self.schema.variables().filter(inside);
        variables.map(move |it| (it, self.schema.format.variables[it.0].name.as_str()))
    }

    /// An exact name goes before one in another letter case.
    fn variable(self, wanted: &str) -> Option<VariableId> {
        let mut alike = None;
        for (id, variable) in (0..).map(VariableId).zip(&self.schema.format.variables) {
            if variable.name.eq_ignore_ascii_case(wanted)
                && self.holds(self.schema.facts(id).scope)
                && (alike.is_none() || variable.name == wanted)
            {
                alike = Some(id);
            }
        }
        alike
    }

    /// The repeat that a field such as `cases` or `u_v` stands for, and its values as a tuple.
    fn repeat(self, field: &str) -> Option<(ScopeId, Vec<VariableId>)> {
        let schema = self.schema;
        let mut inner = (1..schema.scopes.len())
            .map(ScopeId)
            .filter(|&it| it != self.scope && self.holds(it));
        let scope = match field {
            "cases" => inner.find(|&it| schema.scope(it).is_cases)?,
            "queries" => inner.find(|&it| !schema.scope(it).choices.is_empty())?,
            _ => {
                let variables: Vec<_> = field
                    .split('_')
                    .map(|name| self.variable(name))
                    .collect::<Option<_>>()?;
                let scopes = variables.iter().map(|&it| schema.facts(it).scope);
                let scope = scopes
                    .clone()
                    .min_by_key(|&it| schema.scope(it).path.len())?;
                let is_one_line = scopes
                    .into_iter()
                    .all(|it| Self { scope, ..self }.holds(it));
                return is_one_line.then_some((scope, variables));
            }
        };
        Some((scope, schema.scope(scope).variables.clone()))
    }

    fn field<'de, S: DeserializeSeed<'de>>(self, field: &str, seed: S) -> Result<S::Value, Error> {
        if let Some(variable) = self.variable(field) {
            return seed.deserialize(self.of_variable(variable));
        }
        let Some((scope, variables)) = self.repeat(field) else {
            let names: Vec<&str> = self.variables().map(|it| it.1).collect();
            let names = names.join(", ");
            return Err(Error::custom(format!(
                "no value has this name; the names are {names}"
            )));
        };
        let what = What::Record(&variables);
        seed.deserialize(Part {
            scope,
            what,
            ..self
        })
    }
}

/// The kinds of line of a choice.
fn kinds(items: &[Item], wanted: ChoiceId) -> Option<&[Vec<Item>]> {
    Item::all(items).into_iter().find_map(|item| match item {
        Item::Choice(choice, all) if *choice == wanted => Some(&all[..]),
        _ => None,
    })
}

/// In the order in which they are written.
fn variables_in(items: &[Item]) -> Vec<VariableId> {
    let inside = |item: &Item| match item {
        Item::Value(variable) => vec![*variable],
        Item::Repeat(repeat) => variables_in(&repeat.body),
        Item::UnlessZero(_, inner) => variables_in(inner),
        Item::Choice(..) | Item::Literal(_) => Vec::new(),
    };
    items.iter().flat_map(inside).collect()
}

macro_rules! numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.value() {
                Some(Value::Integer(Int::Small(number))) => visitor.visit_i64(number),
                Some(Value::Character(digit @ '0'..='9')) => visitor.visit_u8(digit as u8 - b'0'),
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Part<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Some(elements) = self.elements() {
            return SeqDeserializer::new(elements).deserialize_any(visitor);
        }
        let value = match self.what {
            What::Value(variable) => self.parsed.get(variable, self.turn),
            What::Record([]) => return Err(Error::custom("only a struct can hold this")),
            What::Record(variables) => {
                let values = variables.iter().map(|&variable| self.of_variable(variable));
                return SeqDeserializer::new(values).deserialize_any(visitor);
            }
        };
        match &value {
            Value::Absent => Err(Error::custom(
                "some lines lack this value, so it takes an `Option`",
            )),
            Value::Character(character) => visitor.visit_char(*character),
            Value::Text(text) => visitor.visit_str(text.as_str()),
            Value::Decimal(..) => {
                visitor.visit_f64(value.to_string().parse().map_err(Error::custom)?)
            }
            Value::Integer(integer) => match integer.to_i64() {
                Some(small) => visitor.visit_i64(small),
                None => {
                    let digits = value.to_string();
                    match (digits.parse(), digits.parse(), digits.parse()) {
                        (Ok(number), ..) => visitor.visit_u64(number),
                        (_, Ok(number), _) => visitor.visit_i128(number),
                        (.., Ok(number)) => visitor.visit_u128(number),
                        _ => visitor.visit_str(&digits),
                    }
                }
            },
        }
    }

    numbers!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128);
    numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value().and_then(|value| value.to_i64()) {
            Some(bit @ 0..=1) => visitor.visit_bool(bit == 1),
            _ => self.deserialize_any(visitor),
        }
    }

    /// Any value as it is written, or a row of characters.
    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let is_cell =
            matches!(self.what, What::Value(it) if self.schema.kind(it) == Kind::Character);
        let row = || {
            self.elements()?
                .map(|cell| Some(cell.value()?.to_string()))
                .collect()
        };
        let value = self.value().filter(|value| *value != Value::Absent);
        match value
            .map(|it| it.to_string())
            .or_else(|| is_cell.then(row)?)
        {
            Some(text) => visitor.visit_string(text),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value() {
            Some(Value::Text(text)) => {
                SeqDeserializer::new(text.as_str().chars()).deserialize_any(visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value() {
            Some(Value::Absent) => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        // Through `deserialize_any`, a struct would take a list for its fields.
        if self.is_list() || self.value().is_some() {
            let is = if self.is_list() {
                "a list"
            } else {
                "one value"
            };
            return Err(Error::custom(format!("this is {is}, not a struct")));
        }
        visitor.visit_map(Fields(self, fields))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if let Some(word) = self.value().map(|value| value.to_string()) {
            let variant = variants.iter().find(|it| it.eq_ignore_ascii_case(&word));
            return visitor.visit_enum(StrDeserializer::new(variant.map_or(&word, |it| it)));
        }
        let choice = self
            .schema
            .scope(self.scope)
            .choices
            .first()
            .filter(|_| !self.is_list());
        let all = choice.and_then(|&choice| kinds(&self.schema.format.layout, choice));
        let (Some(&choice), Some(all)) = (choice, all) else {
            return self.deserialize_any(visitor);
        };
        if all.len() != variants.len() {
            let (kinds, variants) = (all.len(), variants.len());
            return Err(Error::custom(format!(
                "there are {kinds} kinds of line, and {variants} variants"
            )));
        }
        let kind = self.parsed.kind(choice, self.turn);
        let what = What::Record(&variables_in(&all[kind]));
        visitor.visit_enum(Variant(Part { what, ..self }, variants[kind]))
    }

    serde::forward_to_deserialize_any! {
        f32 f64 char str bytes byte_buf unit unit_struct tuple tuple_struct map identifier ignored_any
    }
}

impl IntoDeserializer<'_> for Part<'_> {
    type Deserializer = Self;

    #[inline]
    fn into_deserializer(self) -> Self {
        self
    }
}

/// A record, and the fields that are still to be filled from it.
struct Fields<'a>(Part<'a>, &'static [&'static str]);

impl<'de> MapAccess<'de> for Fields<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        (self
            .1
            .first()
            .map(|field| seed.deserialize(StrDeserializer::new(field))))
        .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let field = self.1.split_off_first().copied().unwrap_or_default();
        (self.0.field(field, seed))
            .map_err(|error| Error::custom(format!("field `{field}`: {error}")))
    }
}

/// A line of one kind, and the name of the variant for that kind.
struct Variant<'a>(Part<'a>, &'static str);

impl<'de, 'a> EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Part<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Part<'a>), Error> {
        Ok((seed.deserialize(StrDeserializer::new(self.1))?, self.0))
    }
}

impl<'de> VariantAccess<'de> for Part<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        match self.what {
            What::Record(&[variable]) => seed.deserialize(self.of_variable(variable)),
            _ => seed.deserialize(self),
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_struct("", fields, visitor)
    }
}
