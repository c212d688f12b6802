//! A rule: a plugin with a name, and perhaps a parameter.

use itertools::Itertools;
use std::{
    fmt::{self, Display},
    str::FromStr,
    sync::{Arc, Mutex},
};

use bevy_app::App;
use bevy_ecs::{
    prelude::*,
    system::{RunSystemError, SystemParamValidationError},
};

use super::{
    Item, NamedSquares, RuleValue, Shape, Variant, building::PlacingSystems, changing::Finding,
};
use crate::{
    engines::{Dice, Tour},
    game::{Geometry, Objections, Piece, Position, SetupError, Size},
    notation::{Picture, Setup},
};

/// A plugin that can be added to any number of apps.
pub(crate) type PluginFn = Arc<dyn Fn(&mut App) + Send + Sync>;

/// A Bevy plugin under a stable name, which `--rule`, the menu and saved games use.
///
/// A world cannot be cloned, so the solver and the coach build worlds of their own, and a rule
/// must be able to install itself many times. A plugin function can; for a plugin with settings,
/// pass a closure that adds it.
///
/// Two rules are equal if they have the same name and value.
#[derive(Clone)]
pub struct Rule {
    name: String,
    pub(crate) description: String,
    plugin: PluginFn,
    parameter: Option<Parameter>,
    placing: Option<Placing>,
    shape: Option<Shape>,
    scatter: Option<Scatter>,
    reader: Option<Arc<ReadMarks>>,
    /// The words of the marks that it has listed.
    drawn_words: Vec<&'static str>,
    /// For a kind of puzzle, the plugin that gives the piece its moves on a board with no marks.
    blank_puzzle: Option<fn(&mut App)>,
    /// Whether it comes from outside this crate, whose tests then do not vouch for it.
    pub(crate) is_foreign: bool,
    /// The sizes of board on which the solver has checked it. Clones share these.
    pub(crate) checked_on: Arc<Mutex<Vec<Size>>>,
    /// The latest boards on which it was watched for changes. Clones share these too.
    pub(super) findings: Arc<Mutex<Vec<Finding>>>,
}

type Scatter = fn(&Tour, &mut Dice) -> Vec<String>;

type ReadMarks = dyn Fn(&mut Picture) -> Result<Vec<String>, String> + Send + Sync;

#[derive(Clone)]
struct Parameter {
    value: String,
    /// Parses a value and inserts it as a resource.
    insert: fn(&str, &mut World) -> Result<(), String>,
}

#[derive(Clone)]
struct Placing {
    example: String,
    /// Adds the system that places the rule.
    add: Arc<AddPlacing>,
}

type AddPlacing = dyn Fn(&mut App, &Rule) + Send + Sync;

impl Rule {
    /// The value of a placed rule that is in force, but has nothing on the board.
    pub(crate) const NO_ITEMS: &str = "none";

    /// The rule that `plugin` installs.
    pub fn new(name: impl Into<String>, plugin: impl Fn(&mut App) + Send + Sync + 'static) -> Self {
        Self {
            name: name.into(),
            description: String::new(),
            plugin: Arc::new(plugin),
            parameter: None,
            placing: None,
            shape: None,
            scatter: None,
            reader: None,
            drawn_words: Vec::new(),
            blank_puzzle: None,
            is_foreign: true,
            checked_on: Arc::default(),
            findings: Arc::default(),
        }
    }

    /// Adds a sentence that tells the player what the rule demands.
    pub fn describe(mut self, description: impl Into<String>) -> Self {
        self.description = description.into();
        self
    }

    /// Gives the rule a parameter, which `--rule NAME=VALUE` sets and saves keep. The value is
    /// parsed as a `T`, and is a resource by the time that the plugin is added.
    pub fn parameter<T: Resource + FromStr<Err: Display>>(
        mut self,
        default: impl Into<String>,
    ) -> Self {
        let insert = |value: &str, world: &mut World| {
            world.insert_resource(value.parse::<T>().map_err(|error| error.to_string())?);
            Ok(())
        };
        self.parameter = Some(Parameter { value: default.into(), insert });
        self
    }

    /// Gives the rule a value that names squares, like `example`. Just before
    /// [`EditLeaps`](crate::GeometrySystems::EditLeaps), `place` is given that value's
    /// [`Item`]s, and puts the rule's data on the board. If it gives an error, the player reads that
    /// with the example.
    pub fn placed_by<V: RuleValue, M>(
        mut self,
        example: impl Into<String>,
        place: impl IntoSystem<In<V>, Result<(), String>, M> + Clone + Send + Sync + 'static,
    ) -> Self {
        let add = move |app: &mut App, rule: &Self| {
            let (value, shape) = (rule.value().unwrap_or_default().to_owned(), rule.shape());
            let (name, good) = (rule.name.clone(), rule.example());
            let words = move |cause| {
                format!("the rule {name} has a bad value: {cause}; a good one is {good}")
            };
            let own_words = words.clone();
            // A value that cannot be read skips the rest of the pipe.
            let read = move |board: NamedSquares,
                             mut objections: ResMut<Objections>|
                  -> Result<V, RunSystemError> {
                V::read(&value, &shape, &board).map_err(|cause| {
                    objections.raise(own_words(cause));
                    RunSystemError::Skipped(SystemParamValidationError::skipped::<V>("a bad value"))
                })
            };
            let object = move |In(placed): In<Result<(), String>>,
                               mut objections: ResMut<Objections>| {
                if let Err(cause) = placed {
                    objections.raise(words(cause));
                }
            };
            let system = read.pipe(place.clone()).pipe(object);
            app.add_systems(Geometry, system.in_set(PlacingSystems));
        };
        let example = example.into();
        self.placing = Some(Placing { example, add: Arc::new(add) });
        self.parameter = Some(Parameter { value: String::new(), insert: |_, _| Ok(()) });
        self
    }

    /// Says what each item of a [placed](Self::placed_by) rule is made of. Without this, an item
    /// has as many squares as the first of the example, and a word if that has one.
    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Lets a [placed](Self::placed_by) rule choose its own value when it is given none. `scatter`
    /// gets a tour of the board without the rule, and gives many items. The tour must obey any
    /// choice of them. The value is some of
    /// them, in that order and joined by commas: a game takes a few, and a puzzle keeps those that
    /// do the work of clues.
    pub fn scattered_by(self, scatter: fn(&Tour, &mut Dice) -> Vec<String>) -> Self {
        Self { scatter: Some(scatter), ..self }
    }

    /// Lets a [placed](Self::placed_by) rule be drawn in the picture of a board. Each of `marks` is
    /// a text, with what follows the colon of its item: `("$", "gold")` on c3 is the item
    /// `c3:gold`, and `("$", "")` is `c3`. Use the texts of the rule's [`Mark`](crate::Mark)s, so
    /// that what is printed reads back.
    pub fn drawn_as(self, marks: &'static [(&str, &str)]) -> Self {
        let drawn_words = marks.iter().map(|&(_, word)| word).filter(|word| !word.is_empty());
        Self { drawn_words: drawn_words.collect(), ..self }.drawn_by(|picture| {
            let found = picture.take(|text| marks.iter().find(|(mark, _)| *mark == text));
            let item = |(square, &(_, rest))| match rest {
                "" => square,
                _ => format!("{square}:{rest}"),
            };
            Ok(found.into_iter().map(item).collect())
        })
    }

    /// The same for any marks: `read` takes them from the picture, and gives the items of the
    /// rule's value, or says what is wrong with them.
    pub fn drawn_by(
        self,
        read: impl Fn(&mut Picture) -> Result<Vec<String>, String> + Send + Sync + 'static,
    ) -> Self {
        Self { reader: Some(Arc::new(read)), ..self }
    }

    /// Makes a [scattered](Self::scattered_by) rule a kind of puzzle, with a piece of its own. Its
    /// games are filled in, with hints that explain; given no value, it makes a puzzle; and its
    /// marks are read only where it is named.
    ///
    /// The tour that it is scattered along is found on a board that has only the plugin `blank`,
    /// which gives the piece every move that it could have.
    pub fn as_puzzle(self, blank: fn(&mut App)) -> Self {
        Self { blank_puzzle: Some(blank), ..self }
    }

    pub(crate) fn is_puzzle(&self) -> bool {
        self.blank_puzzle.is_some()
    }

    /// What stands in for a rule that has yet to place itself, if anything does. Its plugin may need
    /// what its value puts on the board, so only the piece that it sets is kept.
    pub(super) fn blank(&self, size: Size) -> Option<Self> {
        let blank = match self.blank_puzzle {
            Some(plugin) => Self::new(&self.name, plugin),
            None if self.is_foreign => {
                let empty = Variant::new(Setup::new(size)).with_rule(self.without_items());
                let piece: Piece = *empty.build().ok()?.world().resource();
                let set_piece = move |app: &mut App| _ = app.insert_resource(piece);
                (piece != Piece::KNIGHT).then(|| Self::new(&self.name, set_piece))?
            }
            None => return None,
        };
        Some(Self { is_foreign: self.is_foreign, ..blank })
    }

    /// Whether it names squares, and has yet to be given any.
    pub(crate) fn is_unplaced(&self) -> bool {
        self.placing.is_some() && self.value() == Some("")
    }

    pub(crate) fn without_items(&self) -> Self {
        self.clone().with_value(Self::NO_ITEMS).unwrap_or_else(|_| self.clone())
    }

    pub(crate) fn can_be_drawn(&self) -> bool {
        self.reader.is_some() && self.placing.is_some()
    }

    /// Takes its marks from `picture`, and gives its value if there were any.
    pub(crate) fn read_marks(&self, picture: &mut Picture) -> Result<Option<String>, String> {
        let Some(read) = self.reader.as_ref().filter(|_| self.can_be_drawn()) else {
            return Ok(None);
        };
        let items = read(picture)
            .map_err(|fault| format!("the marks of the rule {}: {fault}", self.name))?;
        Ok((!items.is_empty()).then(|| items.join(",")))
    }

    /// Marks it as one of this crate's own.
    pub(crate) fn trusted(self) -> Self {
        Self { is_foreign: false, ..self }
    }

    /// The shape of its items. Its marks list its words, unless the shape does.
    pub(crate) fn shape(&self) -> Shape {
        let example = self.placing.as_ref().map_or("", |placing| &placing.example);
        let shape = self.shape.clone().unwrap_or_else(|| Shape::of_example(example));
        match &shape.words {
            Some(words) if words.is_empty() => shape.with_word(self.drawn_words.clone()),
            _ => shape,
        }
    }

    /// The word of its example's first item, to show an author what to type.
    pub(crate) fn example_word(&self) -> String {
        let example = self.placing.as_ref().map_or("", |placing| &placing.example);
        self.shape().items(example, Size::LARGEST_PLAYED).swap_remove(0).word
    }

    /// What it places on a board of `size`.
    pub(crate) fn items(&self, size: Size) -> Vec<Item<Position>> {
        match self.placing.as_ref().and(self.value()) {
            None | Some("" | Self::NO_ITEMS) => Vec::new(),
            Some(value) => self.shape().items(value, size),
        }
    }

    /// The placed rule with these `items` in place of its own.
    pub(crate) fn with_items<'a>(
        &self,
        items: impl IntoIterator<Item = &'a Item<Position>>,
        size: Size,
    ) -> Self {
        let value = items.into_iter().map(|item| item.text(size)).join(",");
        self.clone().with_value(&value).unwrap_or_else(|_| self.clone())
    }

    /// Many items that `tour` obeys, if it can place itself.
    pub(crate) fn items_along(&self, tour: &Tour, dice: &mut Dice) -> Vec<Item<Position>> {
        let texts = self.scatter.map(|scatter| scatter(tour, dice)).unwrap_or_default();
        let shape = self.shape();
        texts.iter().map(|text| shape.item(text, tour.size())).collect()
    }

    pub(crate) fn is_placed(&self) -> bool {
        self.placing.is_some()
    }

    /// Whether it has no value yet, and can choose one.
    pub(crate) fn places_itself(&self) -> bool {
        self.scatter.is_some() && self.value() == Some("")
    }

    /// Whether it has no value yet, and cannot choose one.
    pub(crate) fn needs_value(&self) -> bool {
        self.is_unplaced() && self.scatter.is_none()
    }

    /// Drops its value, if it can place itself.
    pub(crate) fn for_another_board(mut self) -> Self {
        if let (Some(parameter), Some(_)) = (&mut self.parameter, self.scatter) {
            parameter.value.clear();
        }
        self
    }

    /// A placed rule keeps the items of the `earlier` value too.
    pub(super) fn after(mut self, earlier: &Self) -> Self {
        if let (Some(parameter), Some(_), Some(before)) =
            (&mut self.parameter, &self.placing, earlier.value())
        {
            parameter.value = match [before, &parameter.value] {
                [only, ""] | ["" | Self::NO_ITEMS, only] | [only, Self::NO_ITEMS] => only.into(),
                [before, own] => format!("{before},{own}"),
            };
        }
        self
    }

    /// Sets the [`parameter`](Self::parameter), or the value by which it is placed. It fails if
    /// there is none, or if `value` does not parse.
    pub fn with_value(mut self, value: &str) -> Result<Self, SetupError> {
        let Some(parameter) = &mut self.parameter else {
            return Err(SetupError::new(format!("the rule {:?} takes no value", self.name)));
        };
        parameter.value = value.into();
        self.insert_value(&mut World::new())?;
        Ok(self)
    }

    /// The name that it is registered under.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn value(&self) -> Option<&str> {
        Some(&self.parameter.as_ref()?.value)
    }

    /// The rule as `--rule` takes it.
    pub(crate) fn option(&self) -> String {
        self.value().map_or_else(|| self.name.clone(), |value| format!("{}={value}", self.name))
    }

    /// The rule as the help shows it.
    pub(crate) fn example(&self) -> String {
        self.placing
            .as_ref()
            .map_or_else(|| self.option(), |placing| format!("{}={}", self.name, placing.example))
    }

    /// The rule as a player reads it. Where it is placed shows on the board.
    pub(crate) fn label(&self) -> String {
        if self.placing.is_some() { self.name.clone() } else { self.option() }
    }

    /// Its name and description, for the player.
    pub(crate) fn summary(&self) -> String {
        match self.description.as_str() {
            "" => format!("Rule {}.", self.label()),
            description => format!("Rule {}: {description}", self.label()),
        }
    }

    /// The same beside the board, where a shipped rule's marks say which it is.
    pub(crate) fn reminder(&self) -> String {
        if self.is_foreign || self.description.is_empty() {
            self.summary()
        } else {
            self.description.clone()
        }
    }

    pub(super) fn install(&self, app: &mut App) -> Result<(), SetupError> {
        self.insert_value(app.world_mut())?;
        (self.plugin)(app);
        match self.placing.as_ref().zip(self.value()) {
            Some((_, "")) => {
                return Err(SetupError::new(format!(
                    "the rule {} needs a value, as in {}{}",
                    self.name,
                    self.example(),
                    if self.can_be_drawn() { ", or its marks in a board file" } else { "" }
                )));
            }
            Some((_, Self::NO_ITEMS)) | None => {}
            Some((placing, _)) => (placing.add)(app, self),
        }
        Ok(())
    }

    fn insert_value(&self, world: &mut World) -> Result<(), SetupError> {
        let Some(Parameter { value, insert }) = &self.parameter else { return Ok(()) };
        insert(value, world).map_err(|cause| {
            SetupError::new(format!("the rule {:?} cannot take {value:?}: {cause}", self.name))
        })
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.option()).finish()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.value() == other.value()
    }
}
