//! Writes the MessagePack that a save holds: a struct as a map by name, and a whole number in its shortest form.
//!
//! The bytes are those that `rmp_serde` writes. Here no write can fail or is inlined, so a type's encoder is a plain
//! row of calls, which compiles several times as fast.

use std::fmt::Display;

use rmp::encode::{self, ByteBuf};
use serde::ser::{self, Serialize, Serializer};

pub(super) fn encode(value: &(impl Serialize + ?Sized), into: &mut ByteBuf) {
    let Ok(()) = value.serialize(Encoder(into));
}

#[derive(Debug, thiserror::Error)]
enum Never {}

impl ser::Error for Never {
    fn custom<T: Display>(cause: T) -> Self {
        unreachable!("state always encodes, but {cause}")
    }
}

type Written<T = ()> = Result<T, Never>;

struct Encoder<'a>(&'a mut ByteBuf);

/// Methods that write one value, as a type that `rmp` takes.
macro_rules! scalars {
    ($($write:ident: $($method:ident($Type:ty))+;)*) => {$($(
        #[inline(never)]
        fn $method(self, value: $Type) -> Written {
            let Ok(_) = encode::$write(self.0, value.into());
            Ok(())
        }
    )+)*};
}

impl Encoder<'_> {
    #[inline(never)]
    fn open_array(self, length: usize) -> Written<Self> {
        let Ok(_) = encode::write_array_len(self.0, length as u32);
        Ok(self)
    }

    #[inline(never)]
    fn open_map(self, length: usize) -> Written<Self> {
        let Ok(_) = encode::write_map_len(self.0, length as u32);
        Ok(self)
    }

    /// A variant with data is a map from its name to that data.
    fn open_variant(self, name: &str) -> Written<Self> {
        let mut map = self.open_map(1)?;
        map.add(name).map(|()| map)
    }

    fn add(&mut self, value: &(impl Serialize + ?Sized)) -> Written {
        value.serialize(Encoder(self.0))
    }
}

impl Serializer for Encoder<'_> {
    type Ok = ();
    type Error = Never;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    scalars! {
        write_bool: serialize_bool(bool);
        write_uint: serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64);
        write_sint: serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64);
        write_f32: serialize_f32(f32);
        write_f64: serialize_f64(f64);
        write_str: serialize_str(&str);
        write_bin: serialize_bytes(&[u8]);
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_char(self, value: char) -> Written {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    #[inline(never)]
    fn serialize_unit(self) -> Written {
        let Ok(()) = encode::write_nil(self.0);
        Ok(())
    }

    fn serialize_none(self) -> Written {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit_struct(self, _: &str) -> Written {
        self.open_array(0).map(drop)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Written {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, value: &T) -> Written {
        value.serialize(self.open_variant(variant)?)
    }

    fn serialize_seq(self, length: Option<usize>) -> Written<Self> {
        self.open_array(length.expect("every list in the state has a known length"))
    }

    fn serialize_tuple(self, length: usize) -> Written<Self> {
        self.open_array(length)
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Written<Self> {
        self.open_array(length)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, length: usize) -> Written<Self> {
        self.open_variant(variant)?.open_array(length)
    }

    fn serialize_map(self, length: Option<usize>) -> Written<Self> {
        self.open_map(length.expect("every map in the state has a known length"))
    }

    fn serialize_struct(self, _: &str, length: usize) -> Written<Self> {
        self.open_map(length)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, length: usize) -> Written<Self> {
        self.open_variant(variant)?.open_map(length)
    }
}

/// Implements serde's traits for compound values. A field's name goes before its value.
macro_rules! compounds {
    ($($Trait:ident: $($method:ident($($name:ident)?))+;)*) => {$(
        impl ser::$Trait for Encoder<'_> {
            type Ok = ();
            type Error = Never;

            $(#[inline(never)]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Written {
                $(self.add($name)?;)?
                self.add(value)
            })+

            fn end(self) -> Written {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(name);
    SerializeStructVariant: serialize_field(name);
}
