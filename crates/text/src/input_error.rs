use std::ops::Range;

/// A fault in what the user gave.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    /// The cause.
    pub message: String,
    /// Where it is, if it is in one place.
    pub place: Option<Box<Place>>,
}

/// Why work on the user's input gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The input is wrong.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The work did not finish.
    #[error(transparent)]
    Stop(#[from] hissho_job::Stop),
}

/// A stretch of input text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The whole input.
    pub text: String,
    /// Byte offsets in `text`.
    pub span: Range<usize>,
}

impl InputError {
    /// A fault with no single place.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None }
    }

    /// Points at the bytes `span` of `text`.
    pub fn at(mut self, text: &str, span: Range<usize>) -> Self {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        self.place = Some(Box::new(Place { text: text.to_owned(), span }));
        self
    }

    /// Points at `part`, which is a slice of `text`.
    pub fn at_part(self, text: &str, part: &str) -> Self {
        let start = (part.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize).min(text.len());
        self.at(text, start..start + part.len())
    }

    /// `name` is no known `what`; suggests the nearest of `known`, or lists them.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const CLOSE_ENOUGH: f64 = 0.8;
        let known: Vec<&str> = known.into_iter().collect();
        let start = format!("{name:.100}").to_lowercase();
        let likeness = |other: &str| strsim::jaro_winkler(&start, &other.to_lowercase());
        let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        Self::new(match nearest.filter(|nearest| likeness(nearest) >= CLOSE_ENOUGH) {
            Some(nearest) => format!("unknown {what} `{name}`; did you mean `{nearest}`?"),
            None => format!("unknown {what} `{name}`; the choices are {}", known.join(", ")),
        })
    }
}
