//! The standard traits of a [`Value`].

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::session::Session;
use super::value::Value;
use crate::error::{Error, Result};
use crate::job::Job;

fn without_limits<T>(work: impl FnOnce(&Job) -> Result<T>) -> T {
    work(&Job::unlimited()).unwrap_or_else(|error| panic!("{error}"))
}

macro_rules! binary_operator {
    ($operator:ident, $method:ident, $checked:ident) => {
        impl $operator for &Value {
            type Output = Value;

            fn $method(self, other: Self) -> Value {
                without_limits(|job| self.$checked(other, job))
            }
        }

        impl $operator for Value {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                (&self).$method(&other)
            }
        }
    };
}

binary_operator!(Add, add, try_add);
binary_operator!(Sub, sub, try_sub);

impl Mul<i64> for &Value {
    type Output = Value;

    fn mul(self, times: i64) -> Value {
        without_limits(|job| self.try_mul(times, job))
    }
}

impl Mul<i64> for Value {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        &self * times
    }
}

impl Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        self * -1
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

impl Sum for Value {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::from(0), Add::add)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        without_limits(|job| self.try_cmp(other, job))
    }
}

impl From<i32> for Value {
    fn from(integer: i32) -> Self {
        Self::from_integer(integer).expect("every i32 is in range")
    }
}

/// Reads any expression of the calculator whose result is a game, within the default limits.
impl FromStr for Value {
    type Err = Error;

    fn from_str(expression: &str) -> Result<Self> {
        let job = Job::default();
        Session::new(&job)?.value(expression, &job)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&without_limits(|job| self.notation(job)), f)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&without_limits(|job| self.notation(job)), f)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
