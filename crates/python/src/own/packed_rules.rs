//! The rules of a Python game as a [`packed::Game`]. `hissho/own/_rules.py` turns positions into numbers, and
//! `_compiler.py` may give two compiled functions, which run without the GIL.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::sync::{Arc, OnceLock};

use hissho::own::packed;
use hissho::own::packed::internal::{Expansion, Move, expand_one, fingerprint};
use pyo3::intern;
use pyo3::prelude::*;

use super::item::{caught, or_unwind};
use crate::convert::exception;

/// The questions that the rules answer, numbered as in `_rules.py`. Each answer is a list of numbers,
/// which has at most one except for `Moves` and `Symmetries`.
#[derive(Clone, Copy)]
enum Hook {
    Moves = 0,
    Ending = 1,
    Layer = 2,
    Symmetries = 3,
    Player = 4,
    Passed = 5,
}

/// Takes a hook and the high and low word of a position, writes up to so many words, and says how many. It
/// gives -1 if the rules raise or the words are too many. The plain rules are then asked instead.
type Compiled = unsafe extern "C" fn(i64, u64, u64, *mut u64, i64) -> i64;

const WORDS: usize = 1024;
type Buffer = [MaybeUninit<u64>; WORDS];

#[inline]
fn call(compiled: Compiled, hook: Hook, position: u128, buffer: &mut Buffer) -> Option<&[u64]> {
    let words = buffer.as_mut_ptr().cast::<u64>();
    // SAFETY: `_compiler.py` made the function with this signature, and the rules object keeps its code alive.
    // It writes within the buffer, and has written as many words as it says.
    unsafe {
        let written =
            compiled(hook as i64, (position >> 64) as u64, position as u64, words, WORDS as i64);
        Some(std::slice::from_raw_parts(words, usize::try_from(written).ok()?))
    }
}

#[inline]
fn joined(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

struct Shared {
    object: Py<PyAny>,
    name: String,
    start: u128,
    is_wide: bool,
    /// Answers each hook, with two words for a number.
    hooks: OnceLock<Compiled>,
    /// Does all that the solver asks of a position in one call, whatever the hook.
    expansion: OnceLock<Compiled>,
}

#[pyclass(frozen, from_py_object, module = "hissho._native")]
#[derive(Clone)]
pub(crate) struct PackedRules(Arc<Shared>);

#[pymethods]
impl PackedRules {
    #[new]
    fn new(rules: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(Arc::new(Shared {
            object: rules.clone().unbind(),
            name: rules.getattr("name")?.extract()?,
            start: rules.getattr("start")?.extract()?,
            is_wide: rules.getattr("is_wide")?.extract()?,
            hooks: OnceLock::new(),
            expansion: OnceLock::new(),
        })))
    }

    /// From now on, calls the compiled function at `address`: the solver's, or the hooks'.
    fn use_compiled(&self, address: usize, is_for_solver: bool) {
        // SAFETY: only `_rules.py` calls this, with the address of a function that `_compiler.py` made.
        let compiled = unsafe { std::mem::transmute::<usize, Compiled>(address) };
        let slot = if is_for_solver { &self.0.expansion } else { &self.0.hooks };
        slot.get_or_init(|| compiled);
    }

    /// A number that depends on what the rules do in some hundreds of positions.
    fn fingerprint(&self) -> PyResult<u64> {
        caught(|| fingerprint(self))?.map_err(exception)
    }
}

impl PackedRules {
    pub(super) fn is_compiled(&self) -> bool {
        self.0.hooks.get().or(self.0.expansion.get()).is_some()
    }

    #[inline]
    fn ask(&self, hook: Hook, position: u128, mut visit: impl FnMut(u128)) {
        let mut buffer = [MaybeUninit::uninit(); WORDS];
        match self.0.hooks.get().and_then(|&hooks| call(hooks, hook, position, &mut buffer)) {
            Some(words) => {
                for &[high, low] in words.as_chunks().0 {
                    visit(joined(high, low));
                }
            }
            None => self.ask_python(hook, position).into_iter().for_each(visit),
        }
    }

    #[inline(never)]
    fn ask_python(&self, hook: Hook, position: u128) -> Vec<u128> {
        or_unwind(|py| {
            self.0
                .object
                .bind(py)
                .call_method1(intern!(py, "ask"), (hook as u8, position))?
                .extract()
        })
    }

    #[inline]
    fn ask_one(&self, hook: Hook, position: u128) -> Option<u128> {
        let mut answer = None;
        self.ask(hook, position, |number| answer = Some(number));
        answer
    }
}

impl packed::Game for PackedRules {
    type Position = u128;

    fn name(&self) -> String {
        self.0.name.clone()
    }

    fn start(&self) -> u128 {
        self.0.start
    }

    fn moves(&self, position: u128, visit: impl FnMut(u128)) {
        self.ask(Hook::Moves, position, visit);
    }

    /// A negative score comes in two's complement.
    fn ending(&self, position: u128) -> Option<i32> {
        self.ask_one(Hook::Ending, position).map(|score| score as i32)
    }

    fn layer(&self, position: u128) -> u32 {
        self.ask_one(Hook::Layer, position).unwrap_or(0) as u32
    }

    fn symmetries(&self, position: u128, visit: impl FnMut(u128)) {
        self.ask(Hook::Symmetries, position, visit);
    }

    fn player(&self, position: u128) -> Option<u8> {
        self.ask_one(Hook::Player, position).map(|player| player as u8)
    }

    fn passed(&self, position: u128) -> Option<u128> {
        self.ask_one(Hook::Passed, position)
    }

    fn show(&self, position: u128) -> String {
        or_unwind(|py| self.0.object.bind(py).call_method1("in_message", (position,))?.extract())
    }

    fn is_wide(&self) -> bool {
        self.0.is_wide
    }

    /// The compiled function writes the score or -1, and the number of images. For each move it adds the two words
    /// of the key, and twice the layer, plus 1 if the same player moves again.
    fn expand(&self, positions: &[u128], expansion: &mut Expansion) {
        let Some(&compiled) = self.0.expansion.get() else {
            return self.in_batch(&mut || {
                for &position in positions {
                    expand_one(self, position, expansion);
                }
            });
        };
        let mut buffer = [MaybeUninit::uninit(); WORDS];
        for &position in positions {
            let Some(&[score, images, ref moves @ ..]) =
                call(compiled, Hook::Moves, position, &mut buffer)
            else {
                expand_one(self, position, expansion);
                continue;
            };
            for &[high, low, tag] in moves.as_chunks().0 {
                expansion.add_move(Move {
                    key: joined(high, low),
                    layer: (tag / 2) as u32,
                    again: tag % 2 == 1,
                });
            }
            expansion.end_position(moves.is_empty().then_some(score as i32), images as u32);
        }
    }

    /// Taking the GIL on a thread of the engine costs far more than a call does.
    fn in_batch(&self, work: &mut (dyn FnMut() + Send)) {
        if self.0.hooks.get().is_some() { work() } else { Python::attach(|_| work()) }
    }
}
