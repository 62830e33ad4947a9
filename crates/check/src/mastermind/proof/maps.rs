//! The symmetries of a table. Nothing is known of its game, so each is tested on the whole table.

use hissho_job::Job;

use super::answers::Answers;
use super::guesses::{Guesses, Number};
use super::row::{Row, Rows, at_line};
use crate::refusal::{Refusal, require};

/// Reads the `map` rows into `guesses`, if each is a permutation of the guesses that maps every
/// secret to one of the same weight. They have yet to pass [`check_answers`].
pub(super) fn read(guesses: &mut Guesses, rows: &mut Rows<'_, '_>) -> Result<(), Refusal> {
    while let Some((line, Row::Map(images))) = rows.next_if(|row| matches!(row, Row::Map(_)))? {
        check_permutation(&images, guesses).map_err(at_line(line))?;
        guesses.memory.grow(2 * size_of_val(&images[..]) as u64 + 64)?;
        guesses.maps.push(images);
    }
    Ok(())
}

fn check_permutation(images: &[Number], guesses: &Guesses) -> Result<(), Refusal> {
    let mut sorted = images.to_vec();
    sorted.sort_unstable();
    require!(
        sorted.into_iter().eq(0..guesses.count() as Number),
        "the map is no permutation of the guesses"
    );
    for &secret in &guesses.secrets {
        let image = images[usize::from(secret)];
        require!(
            guesses.secrets.binary_search(&image).is_ok()
                && guesses.weight(&[image]) == guesses.weight(&[secret]),
            "the image of secret {secret} is no secret of the same weight"
        );
    }
    Ok(())
}

/// Fails unless, under every map, two secrets answer a guess alike just when their images answer its
/// image alike.
pub(super) fn check_answers(answers: &Answers<'_>, job: &Job) -> Result<(), Refusal> {
    let guesses = answers.guesses;
    for (number, images) in guesses.maps.iter().enumerate() {
        for (guess, &guess_image) in (0..).zip(images) {
            job.check()?;
            let mut forth = vec![None; answers.labels];
            let mut back = vec![None; answers.labels];
            for &secret in &guesses.secrets {
                let label = answers.label(secret, guess);
                let image_label = answers.label(images[usize::from(secret)], guess_image);
                require!(
                    *forth[label].get_or_insert(image_label) == image_label
                        && *back[image_label].get_or_insert(label) == label,
                    "map {number} does not take the parts of guess {guess} to those of its image"
                );
            }
        }
    }
    Ok(())
}
