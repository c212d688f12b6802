//! The ways to read cells as a list of squares: by chess name, as pairs, or by index.

use super::{
    Hints, Reading,
    cells::{Cell, Line},
};
use crate::{
    board::{Position, Size},
    notation::squares::from_chess,
};

/// A reading, or what keeps the list from having one.
type Attempt = Result<Reading, String>;

/// A square's two coordinates, from 0: rank and file for a name, and otherwise row and column.
type Place = (i64, i64);

/// Puts a list of one step a line in the order of its step numbers. Says whether that changed it.
pub(super) fn sort_by_step(lines: &mut Vec<Line>) -> bool {
    let step = |line: &Line| {
        let is_entry = matches!((line.numbers().count(), line.names().count()), (3, 0) | (1, 1));
        line.numbers().next().filter(|_| is_entry).map(i64::from)
    };
    let mut steps: Vec<i64> = lines.iter().filter_map(step).collect();
    if steps.is_sorted() || steps.len() * 2 <= lines.len() {
        return false;
    }
    steps.sort_unstable();
    let are_steps = steps.iter().zip(steps[0].clamp(0, 1)..).all(|(&step, due)| step == due);
    if are_steps {
        lines.retain(|line| step(line).is_some());
        lines.sort_by_key(step);
    }
    are_steps
}

pub(super) fn names(lines: &[Line], hints: Hints) -> Vec<Attempt> {
    let list = |has_titles: bool| {
        let kept = lines.iter().filter(|line| !(has_titles && line.is_prose()));
        kept.flat_map(Line::names).map(|(file, rank)| (i64::from(rank) - 1, i64::from(file) - 1)).collect::<Vec<_>>()
    };
    // A title may name the start, and so may every line of a list: `Move 1: a1`.
    let mut lists = vec![list(true), list(false)];
    lists.retain(|places| !places.is_empty());
    lists.dedup();
    let place =
        |size, (rank, file): Place| from_chess(size, u32::try_from(file + 1).ok()?, u32::try_from(rank + 1).ok()?);
    lists.into_iter().map(|places| on_a_board("chess names", places, hints, place)).collect()
}

pub(super) fn numbers(lines: &[Line], groups: &[Vec<Cell>], hints: Hints) -> Vec<Attempt> {
    let pair =
        |cells: &[Cell]| if let [Cell::Number(row), Cell::Number(col)] = *cells { Some([row, col]) } else { None };
    let bracketed: Vec<i32> = groups.iter().filter_map(|group| pair(group)).flatten().collect();
    let bare: Vec<i32> = lines.iter().filter(|line| !line.is_prose()).flat_map(Line::numbers).collect();
    if bracketed.len() * 2 > bare.len() {
        // `Start: (0, 0)` above the list would be one pair too many.
        let without_title = &bracketed[if bracketed.get(..2) == bracketed.get(2..4) { 2 } else { 0 }..];
        return pairs(without_title, hints);
    }
    let all: Vec<i32> = lines.iter().filter(|line| line.numbers().count() == 3).flat_map(Line::numbers).collect();
    let is_numbered = |list: &[i32]| {
        list.len() > 6
            && list.len().is_multiple_of(3)
            && list.chunks(3).zip(i64::from(list[0])..).all(|(triple, step)| i64::from(triple[0]) == step)
    };
    if let Some(triples) = [&bare, &all].into_iter().find(|list| is_numbered(list)) {
        return pairs(&triples.chunks(3).flat_map(|triple| [triple[1], triple[2]]).collect::<Vec<_>>(), hints);
    }
    // Coordinates repeat all the time, and indices hardly ever.
    let mut distinct = bare.clone();
    distinct.sort_unstable();
    distinct.dedup();
    let mut attempts = if distinct.len() * 2 > bare.len() { indices(&bare, hints) } else { Vec::new() };
    if bare.len().is_multiple_of(2) && distinct.len() <= 8.max(bare.len() / 2) {
        attempts.extend(pairs(&bare, hints));
    }
    // `11 23 15`: a row and a column as one number.
    if bare.len() > 8 && bare.iter().all(|number| (0..100).contains(number)) {
        let digits: Vec<i32> = bare.iter().flat_map(|number| [number / 10, number % 10]).collect();
        attempts.extend(pairs(&digits, hints).into_iter().filter(Result::is_ok));
    }
    attempts
}

/// The numbers that a list may count from.
fn bases(numbers: &[i32]) -> &'static [i64] {
    if numbers.contains(&0) { &[0] } else { &[0, 1] }
}

fn pairs(numbers: &[i32], hints: Hints) -> Vec<Attempt> {
    let place = |size: Size, (row, col): Place| {
        Some(Position::new(row.try_into().ok()?, col.try_into().ok()?)).filter(|&at| size.contains(at))
    };
    let read = |&base: &i64| {
        let places = numbers.chunks(2).map(|pair| (i64::from(pair[0]) - base, i64::from(pair[1]) - base)).collect();
        on_a_board(&format!("row and column pairs from {base}"), places, hints, place)
    };
    bases(numbers).iter().filter(|_| !numbers.is_empty()).map(read).collect()
}

fn indices(numbers: &[i32], hints: Hints) -> Vec<Attempt> {
    let count = numbers.len() - usize::from(numbers.len() > 2 && numbers.first() == numbers.last());
    let shapes = (3..=count / 3).filter(|rows| count.is_multiple_of(*rows) && (count <= 1024 || rows * rows == count));
    let mut sizes: Vec<Size> =
        shapes.filter_map(|rows| Size::new(rows.try_into().ok()?, (count / rows).try_into().ok()?).ok()).collect();
    sizes.sort_by_key(|size| size.rows().abs_diff(size.cols()));
    let highest = numbers.iter().max().map_or(0, |&highest| highest.max(0) as usize);
    sizes.retain(|_| highest <= count);
    sizes.extend((highest <= 64).then(Size::default));
    let sizes = hints.size.map_or(sizes, |size| vec![size]);
    let read = |(size, base): (Size, i64)| {
        let cols = i64::from(size.cols());
        let place = |&index: &i32| {
            let index = i64::from(index) - base;
            (0..size.area() as i64)
                .contains(&index)
                .then(|| Position::new((index / cols) as u16, (index % cols) as u16))
        };
        let description = format!("a list of square indices from {base} on {size}, counted along the rows");
        Ok(Reading::new(description, size, numbers.iter().map(place).collect()))
    };
    sizes.into_iter().flat_map(|size| bases(numbers).iter().map(move |&base| (size, base))).map(read).collect()
}

fn on_a_board(
    notation: &str,
    mut places: Vec<Place>,
    hints: Hints,
    place: impl Fn(Size, Place) -> Option<Position>,
) -> Attempt {
    // `a1-b3 b3-c5` names each square on arriving and on leaving. Where the two differ, both stay.
    let joints = || places.get(1..).unwrap_or_default().chunks_exact(2);
    if places.len().is_multiple_of(2) && 2 * joints().filter(|pair| pair[0] == pair[1]).count() > joints().len() {
        let is_new = |&index: &usize| index == 0 || index % 2 == 1 || places[index] != places[index - 1];
        places = (0..places.len()).filter(is_new).map(|index| places[index]).collect();
    }
    let returns = places.len() > 2 && places.first() == places.last();
    let listed = &places[..places.len() - usize::from(returns)];
    let size = hints.size.or_else(|| board_of(listed, hints.holes)).ok_or_else(|| {
        format!("this list of {notation} neither fills a rectangle nor fits on 8x8, so its board is unknown: give it with --size")
    })?;
    let steps = places.iter().map(|&at| place(size, at)).collect();
    let is_doubtful = |snug: &Size| hints.size.is_none() && *snug != size && snug.area() * 3 <= listed.len() * 4;
    let doubt = bounds(listed)
        .filter(|snug| snug.area() > 9)
        .filter(is_doubtful)
        .map(|snug| format!(" (if its board is {snug}, give --size)"));
    Ok(Reading::new(format!("a list of {notation} on {size}{}", doubt.unwrap_or_default()), size, steps))
}

fn rectangle(rows: i64, cols: i64) -> Option<Size> {
    Size::new(rows.try_into().ok()?, cols.try_into().ok()?).ok()
}

/// The smallest board that holds the places.
fn bounds(places: &[Place]) -> Option<Size> {
    let (rows, cols) = places.iter().fold((0, 0), |(rows, cols), &(row, col)| (rows.max(row + 1), cols.max(col + 1)));
    rectangle(rows, cols)
}

/// The rectangle that the list fills; else 8x8 if it fits; else the board that it all but fills.
fn board_of(places: &[Place], holes: usize) -> Option<Size> {
    let bounds = bounds(places);
    let is_filled = |size: &Size| size.area() <= places.len() + holes && size.area() > 1;
    let is_nearly_filled = |size: &Size| {
        let inside = places.iter().filter(|&&(row, col)| row < size.rows().into() && col < size.cols().into());
        inside.count() * 10 >= size.area() * 9
    };
    let square = (places.len() as i64 + 1).isqrt();
    bounds
        .filter(is_filled)
        .or_else(|| places.iter().all(|&(row, col)| row < 8 && col < 8).then(Size::default))
        .or_else(|| bounds.filter(is_nearly_filled))
        .or_else(|| rectangle(square, square).filter(|size| size.area() + 1 >= places.len()).filter(is_nearly_filled))
}
