//! The powers of up, and the recognition of their sums, the uptimals.

use std::sync::Arc;

use hissho_job::Stop;
use smallvec::smallvec;

use crate::calculator::Calculator;
use crate::player::Player;
use crate::simple::Simple;
use crate::store::Value;
use crate::uptimal::Uptimal;

impl Calculator<'_> {
    /// For `base = {0 | H}`: the sum of its first `power` powers, which is `{the sum before | H}`.
    pub(crate) fn power_sum(&mut self, base: Value, power: u64) -> Result<Value, Stop> {
        let [_, replies] = self.store.canonical_options(base)?;
        (0..power).try_fold(Value::ZERO, |sum, _| {
            self.descend(|this| this.game([smallvec![sum], replies[..].into()]))
        })
    }

    /// Builds the game from the sums of the first powers, whose canonical forms are small.
    pub(crate) fn uptimal_value(&mut self, uptimal: &Uptimal) -> Result<Value, Stop> {
        let star = self.store.simple(Simple::STAR)?;
        let mut total = Value::ZERO;
        let mut powers = Value::ZERO;
        for (place, digit) in uptimal.digits.iter().enumerate() {
            powers = self.descend(|this| this.game([smallvec![powers], smallvec![star]]))?;
            let term =
                self.multiply(digit - uptimal.digits.get(place + 1).unwrap_or(&0), powers)?;
            total = self.add(total, term)?;
        }
        let rest =
            self.store.simple(Simple { number: uptimal.number, ups: 0, star: uptimal.star })?;
        self.add(total, rest)
    }

    /// The expansion of `value`, if it is an uptimal.
    ///
    /// If an uptimal has `k` digits and the last favours one player, the other's only option takes
    /// 1 off each of them and adds star; every option is an uptimal, and some has at least `k - 1`
    /// digits. That leaves a few candidates, and each is confirmed by building it.
    ///
    /// In `{0 | v*}`, Right's only option has the digits `[-1, 0]` and a star. Adding 1 to each
    /// digit, and a star, gives the candidate `[0, 1]`. That is `^<2>`, which is indeed `{0 | v*}`.
    pub(crate) fn uptimal(&mut self, value: Value) -> Result<Option<Arc<Uptimal>>, Stop> {
        let node = self.store.node(value);
        if let Some(Simple { number, ups, star }) = node.simple() {
            return Ok(Some(Arc::new(Uptimal {
                number,
                digits: Vec::from_iter((ups != 0).then_some(ups.into())),
                star,
            })));
        }
        if node.stops[0] != node.stops[1] {
            return Ok(None);
        }
        if let Some(known) = self.uptimals.get(&value) {
            return Ok(known.clone());
        }
        let found = self.descend(|this| this.uptimal_from_options(value))?.map(Arc::new);
        let digits = found.as_ref().map_or(0, |uptimal| size_of_val(&uptimal.digits[..]));
        self.cache_memory.grow((2 * size_of::<Uptimal>() + digits) as u64)?;
        self.uptimals.insert(value, found.clone());
        Ok(found)
    }

    fn uptimal_from_options(&mut self, value: Value) -> Result<Option<Uptimal>, Stop> {
        let options = self.store.options(self.store.node(value))?;
        let mut longest = 0;
        for &option in options.iter().copied().flatten() {
            let Some(uptimal) = self.uptimal(option)? else { return Ok(None) };
            longest = longest.max(uptimal.digits.len());
        }
        for (player, sign) in [(Player::Right, 1), (Player::Left, -1)] {
            let &[only] = options[player] else { continue };
            let option = self.uptimal(only)?.expect("every option is an uptimal");
            for length in longest.max(2)..=longest + 1 {
                let candidate = option.shifted(length, sign);
                let is_plausible = candidate.digits.len() == length
                    && candidate.digits[length - 1].signum() == sign;
                if is_plausible && self.uptimal_value(&candidate)? == value {
                    return Ok(Some(candidate));
                }
            }
        }
        Ok(None)
    }
}
