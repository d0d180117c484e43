//! What serde tells a [`Walk`].

use std::any::type_name;
use std::ops::Range;

use serde::ser::{self, Serialize};

use super::{Digest, Fault, Goal, TRACKED, TRAIL_ROOM, Walk};

type Done = Result<(), Fault>;

/// The members of a struct, a tuple or a variant.
pub(crate) struct Members<'a> {
    walk: &'a mut Walk,
    index: usize,
    is_tracked: bool,
}

/// The items of a list, set or map. Serde shows copies of references to them, and not where they lie.
pub(crate) struct Items<'a> {
    walk: &'a mut Walk,
    count: usize,
    outer_depth: usize,
    outer_counted: Range<usize>,
    /// Of the footprint so far, what lies in no block that has ended.
    outer_bytes: usize,
    /// Where order does not count: the digest before the items, and the sum of theirs.
    unordered: Option<[Digest; 2]>,
}

impl Walk {
    #[inline]
    fn members(&mut self, variant: Option<u32>) -> Members<'_> {
        if let Some(variant) = variant {
            self.word(variant.into(), size_of::<u32>());
        }
        Members { walk: self, index: 0, is_tracked: false }
    }

    fn items(&mut self, is_ordered: bool) -> Items<'_> {
        self.open_block();
        Items {
            count: 0,
            outer_depth: std::mem::replace(&mut self.depth, TRAIL_ROOM.len()),
            outer_counted: std::mem::replace(&mut self.counted, 0..0),
            outer_bytes: self.footprint.own - self.in_blocks,
            unordered: (!is_ordered).then(|| [std::mem::take(&mut self.digest), Digest::default()]),
            walk: self,
        }
    }
}

impl Items<'_> {
    #[inline]
    fn add<T: Serialize + ?Sized>(&mut self, item: &T) -> Done {
        item.serialize(&mut *self.walk).map_err(|fault| fault.inside(format_args!("[{}]", self.count)))
    }

    #[inline]
    fn end_item(&mut self) {
        self.count += 1;
        if let Some([_, sum]) = &mut self.unordered {
            let item = self.walk.digest();
            sum.portable = sum.portable.wrapping_add(item.portable);
            sum.local = sum.local.wrapping_add(item.local);
            self.walk.digest = Digest::default();
        }
    }

    fn close(self, has_gaps: bool) -> Done {
        let Self { walk, .. } = self;
        if let Some([before, sum]) = self.unordered {
            walk.digest = before;
            walk.take_in(sum);
        }
        walk.word(self.count as u64, 0);
        // Tables and trees are about half full.
        let items = walk.footprint.own - walk.in_blocks - self.outer_bytes;
        let gaps = if has_gaps { items } else { 0 };
        walk.footprint.own += gaps;
        walk.in_blocks += items + gaps;
        (walk.depth, walk.counted) = (self.outer_depth, self.outer_counted);
        Ok(())
    }
}

/// Where the value lies that `item` refers to, if it is a reference.
#[expect(
    unsafe_code,
    reason = "serde gives a list's items as an unnamed type, so their size has no safe source"
)]
fn address_in<Item>(item: &Item) -> Option<usize> {
    let is_reference = size_of::<Item>() == size_of::<usize>() && type_name::<Item>().starts_with('&');
    // SAFETY: only a reference has such a name, and one of this size is a plain pointer. It is not followed.
    is_reference.then(|| unsafe { std::ptr::from_ref(item).cast::<*const ()>().read() }.addr())
}

macro_rules! numbers {
    ($($method:ident: $number:ty),+) => {$(
        #[inline]
        fn $method(self, value: $number) -> Done {
            self.word(value as u64, size_of::<$number>());
            Ok(())
        }
    )+};
}

impl<'a> ser::Serializer for &'a mut Walk {
    type Ok = ();
    type Error = Fault;
    type SerializeSeq = Items<'a>;
    type SerializeMap = Items<'a>;
    type SerializeTuple = Members<'a>;
    type SerializeTupleStruct = Members<'a>;
    type SerializeTupleVariant = Members<'a>;
    type SerializeStruct = Members<'a>;
    type SerializeStructVariant = Members<'a>;

    numbers!(serialize_bool: bool, serialize_char: char, serialize_i8: i8, serialize_i16: i16);
    numbers!(serialize_i32: i32, serialize_i64: i64, serialize_u8: u8, serialize_u16: u16);
    numbers!(serialize_u32: u32, serialize_u64: u64);

    fn serialize_i128(self, value: i128) -> Done {
        self.serialize_u128(value as u128)
    }

    fn serialize_u128(self, value: u128) -> Done {
        self.word(value as u64, size_of::<u64>());
        self.serialize_u64((value >> 64) as u64)
    }

    #[inline]
    fn serialize_f32(self, value: f32) -> Done {
        self.float(value.into(), size_of::<f32>());
        Ok(())
    }

    #[inline]
    fn serialize_f64(self, value: f64) -> Done {
        self.float(value, size_of::<f64>());
        Ok(())
    }

    fn serialize_str(self, text: &str) -> Done {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.bytes(bytes);
        Ok(())
    }

    #[inline]
    fn serialize_none(self) -> Done {
        self.serialize_u64(0)
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.members(Some(1)).walk.member(value)
    }

    fn serialize_unit(self) -> Done {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Done {
        Ok(())
    }

    #[inline]
    fn serialize_unit_variant(self, _: &'static str, variant: u32, _: &'static str) -> Done {
        self.serialize_u32(variant)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Done {
        self.member(value)
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        variant: u32,
        _: &'static str,
        value: &T,
    ) -> Done {
        self.members(Some(variant)).walk.member(value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Items<'a>, Fault> {
        Ok(self.items(true))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Items<'a>, Fault> {
        Ok(self.items(false))
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, list: I) -> Done {
        let name = type_name::<I>();
        let container = name.split_once('<').map_or(name, |(container, _)| container);
        let mut items = self.items(!container.ends_with("::HashSet"));
        let mut list = list.into_iter().peekable();
        let is_array =
            container.starts_with("&[") || container.ends_with("::Vec") || container.ends_with("::VecDeque");
        // In an array, the distance between two items is their size.
        let (measures_array, mut stride) = (items.walk.goal == Goal::Size && is_array, None);
        while let Some(item) = list.next() {
            if measures_array && let Some(start) = address_in(&item) {
                stride = stride.or_else(|| address_in(list.peek()?)?.checked_sub(start));
                items.walk.counted = start..start + stride.unwrap_or(0);
                items.walk.footprint.own += stride.unwrap_or(0);
            }
            items.add(&item)?;
            items.end_item();
        }
        items.close(container.ends_with("Set"))
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Members<'a>, Fault> {
        Ok(self.members(None))
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Members<'a>, Fault> {
        Ok(self.members(None))
    }

    #[inline]
    fn serialize_tuple_variant(
        self,
        _: &'static str,
        variant: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Members<'a>, Fault> {
        Ok(self.members(Some(variant)))
    }

    #[inline]
    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Members<'a>, Fault> {
        Ok(Members { is_tracked: name == TRACKED, ..self.members(None) })
    }

    #[inline]
    fn serialize_struct_variant(
        self,
        _: &'static str,
        variant: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Members<'a>, Fault> {
        Ok(self.members(Some(variant)))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

impl ser::SerializeSeq for Items<'_> {
    type Ok = ();
    type Error = Fault;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Done {
        self.add(item).map(|()| self.end_item())
    }

    fn end(self) -> Done {
        self.close(false)
    }
}

impl ser::SerializeMap for Items<'_> {
    type Ok = ();
    type Error = Fault;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        self.add(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.add(value).map(|()| self.end_item())
    }

    fn end(self) -> Done {
        self.close(true)
    }
}

macro_rules! by_position {
    ($($kind:ident :: $method:ident),+) => {$(
        impl ser::$kind for Members<'_> {
            type Ok = ();
            type Error = Fault;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
                self.index += 1;
                self.walk.member(value).map_err(|fault| fault.inside(format_args!("[{}]", self.index - 1)))
            }

            #[inline]
            fn end(self) -> Done {
                Ok(())
            }
        }
    )+};
}
by_position!(
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

macro_rules! by_name {
    ($($kind:ident),+) => {$(
        impl ser::$kind for Members<'_> {
            type Ok = ();
            type Error = Fault;

            #[inline]
            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Done {
                if self.is_tracked { self.walk.tracked_field(name, value) } else { self.walk.field(name, value) }
            }

            fn skip_field(&mut self, name: &'static str) -> Done {
                self.walk.word(u64::MAX, 0);
                self.walk.names.skipped.extend((self.walk.goal == Goal::Names).then_some(name));
                Ok(())
            }

            #[inline]
            fn end(self) -> Done {
                Ok(())
            }
        }
    )+};
}
by_name!(SerializeStruct, SerializeStructVariant);
