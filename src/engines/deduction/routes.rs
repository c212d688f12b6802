//! The deductions from the routes that could fill each gap between two numbers: all routes of one
//! gap agree, once other gaps have had their say. Published puzzles need these.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    counting::{SMALL, possible_steps, useful_ban},
    findings::{Argument, Conclusion, Deduction, GapArgument, Numbered, Obstacle},
    sheet::Sheet,
};
use crate::engines::{Vertex, step_set::StepSet};

/// With more, an argument is too long to follow.
const MOST_OBSTACLES: usize = 2;

/// An obstacle, and for each of a gap's routes whether it gets past.
type Filter = (Obstacle, Vec<bool>);

struct TracedGap<'a> {
    gap: &'a Gap,
    routes: &'a [Route],
    filters: Vec<Filter>,
}

/// The simplest deduction from routes. A step or a link comes before a ban, few obstacles before
/// more, and a gap with few routes before one with many.
pub(super) fn deduce(sheet: &Sheet, may_end: &[bool]) -> Option<Deduction> {
    if sheet.last() > SMALL {
        return None;
    }
    let gaps = gaps(sheet, &possible_steps(sheet).ok()?);
    let mut traced = Vec::new();
    for gap in &gaps {
        if let Some(routes) = &gap.routes {
            traced.push(TracedGap { gap, routes, filters: filters(gap, routes, &gaps) });
        }
    }
    traced.sort_by_key(|traced| traced.routes.len());
    for count in 0..=MOST_OBSTACLES {
        for traced in &traced {
            let all: Vec<usize> = (0..traced.routes.len()).collect();
            if let Some((conclusion, argument)) =
                traced.argue(&all, count, |left| agreement(sheet, traced.gap, left))
            {
                return Some(Deduction::new(conclusion, Argument::Routes(vec![argument])));
            }
        }
    }
    unusable_link(sheet, may_end, &gaps, &traced)
}

impl TracedGap<'_> {
    /// Looks for `count` obstacles that leave so few of the routes at `indices` that they have a
    /// `result`.
    fn argue<T>(
        &self,
        indices: &[usize],
        count: usize,
        result: impl Fn(&[&Route]) -> Option<T>,
    ) -> Option<(T, GapArgument)> {
        self.filters.iter().combinations(count).find_map(|choice| {
            let left =
                indices.iter().filter(|&&route| choice.iter().all(|(_, passes)| passes[route]));
            let result = result(&Vec::from_iter(left.map(|&route| &self.routes[route])))?;
            let obstacles = choice.iter().map(|(obstacle, _)| obstacle.clone()).collect();
            Some((result, GapArgument { between: self.gap.between.clone(), obstacles }))
        })
    }
}

/// A ban on a link that only ruled-out routes have. One that no route has is worth a ban only if
/// that settles a square.
fn unusable_link(
    sheet: &Sheet,
    may_end: &[bool],
    gaps: &[Gap],
    traced: &[TracedGap],
) -> Option<Deduction> {
    let mut users = BTreeMap::<[Vertex; 2], BTreeMap<usize, Vec<usize>>>::new();
    for (gap, TracedGap { routes, .. }) in traced.iter().enumerate() {
        for (index, route) in routes.iter().enumerate() {
            for link in route.links() {
                users.entry(link).or_default().entry(gap).or_default().push(index);
            }
        }
    }
    let is_in_untraced = |link: [Vertex; 2]| {
        let holds = |gap: &Gap, square| {
            gap.reach >> square & 1 == 1 || gap.between.iter().any(|end| end.0 == square)
        };
        gaps.iter().any(|gap| gap.routes.is_none() && link.iter().all(|&square| holds(gap, square)))
    };
    let is_unused = |[one, other]: [Vertex; 2]| {
        !users.contains_key(&[one.min(other), one.max(other)]) && !is_in_untraced([one, other])
    };
    if let Some(link) = useful_ban(sheet, may_end, is_unused) {
        return Some(Deduction::new(Conclusion::Ban(link), Argument::Routes(Vec::new())));
    }
    let mut bans = Vec::new();
    for (&link, users) in &users {
        if !sheet.ways(link[0]).contains(&link[1]) || is_in_untraced(link) {
            continue;
        }
        let refute = |(&gap, routes): (&usize, &Vec<usize>)| {
            (1..=MOST_OBSTACLES).find_map(|count| {
                Some(traced[gap].argue(routes, count, |left| left.is_empty().then_some(()))?.1)
            })
        };
        bans.extend(
            users.iter().map(refute).collect::<Option<Vec<_>>>().map(|arguments| (link, arguments)),
        );
    }
    let cost = |(link, arguments): &([Vertex; 2], Vec<GapArgument>)| {
        let obstacles: usize = arguments.iter().map(|argument| argument.obstacles.len()).sum();
        (
            obstacles,
            link.map(|square| sheet.ways(square).count() - sheet.room(square).min(1) as usize)
                .into_iter()
                .min(),
        )
    };
    let (link, arguments) =
        bans.into_iter().min_by_key(cost).filter(|ban| cost(ban).0 <= MOST_OBSTACLES + 1)?;
    Some(Deduction::new(Conclusion::Ban(link), Argument::Routes(arguments)))
}

/// Each obstacle that rules out some of the `routes` of `gap`, the easiest to see first.
fn filters(gap: &Gap, routes: &[Route], all: &[Gap]) -> Vec<Filter> {
    let rest = || all.iter().filter(|other| other.first != gap.first);
    let others: Vec<&Gap> = rest().filter(|other| other.reach & gap.reach != 0).collect();
    let mut filters: Vec<Filter> = Vec::new();
    let mut add = |obstacle, passes: &dyn Fn(Squares) -> bool| {
        let passed: Vec<bool> = routes.iter().map(|route| passes(route.squares)).collect();
        if passed.contains(&false) && filters.iter().all(|(_, known)| *known != passed) {
            filters.push((obstacle, passed));
        }
    };
    // Whether `other` has a route that avoids some squares and takes in others.
    let has_route = |other: &Gap, avoided: Squares, taken: Squares| match &other.routes {
        Some(routes) => routes
            .iter()
            .any(|route| route.squares & avoided == 0 && route.squares & taken == taken),
        None => other.reach & taken == taken,
    };

    for other in &others {
        let Some(theirs) = &other.routes else { continue };
        let needed = theirs.iter().fold(gap.reach, |needed, route| needed & route.squares);
        add(Obstacle::Bottleneck(members(needed).collect(), other.between.clone()), &|route| {
            route & needed == 0
        });
    }
    let optional =
        gap.reach & !routes.iter().fold(Squares::MAX, |always, route| always & route.squares);
    let pocket = others.iter().fold(optional, |pocket, other| pocket & !other.reach);
    add(Obstacle::Pocket(members(pocket).collect()), &|route| route & pocket == pocket);
    for other in &others {
        add(Obstacle::Corridor(other.between.clone()), &|route| has_route(other, route, 0));
    }
    for square in members(others.iter().fold(optional, |near, other| near | other.reach) & !pocket)
    {
        let takers: Vec<&Gap> = rest().filter(|other| other.reach >> square & 1 == 1).collect();
        let is_filled = |route: Squares| {
            route >> square & 1 == 1
                || takers.iter().any(|other| has_route(other, route, 1 << square))
        };
        add(Obstacle::Stranding(square), &is_filled);
    }
    filters
}

/// A step or a link that all the `routes` have, and the sheet has not.
fn agreement(sheet: &Sheet, gap: &Gap, routes: &[&Route]) -> Option<Conclusion> {
    let (first, rest) = routes.split_first()?;
    let is_new = |&place: &usize| sheet.step(first.path[place]).is_none();
    let is_agreed =
        |&place: &usize| rest.iter().all(|route| route.path[place] == first.path[place]);
    if let Some(place) = (0..first.path.len()).filter(is_new).find(is_agreed) {
        return Some(Conclusion::Step(first.path[place], gap.first + place as u32));
    }
    let mut new_links = first.links().filter(|link| !sheet.links(link[0]).contains(&link[1]));
    new_links
        .find(|&link| rest.iter().all(|route| route.links().contains(&link)))
        .map(Conclusion::Link)
}

/// A set of squares, as bits.
type Squares = u128;

/// A gap with more routes, or whose routes take more moves to find, is known only by its reach.
const MOST_ROUTES: usize = 8000;
const MOST_MOVES: usize = 200_000;

/// A run of missing steps, with the routes that could fill it.
struct Gap {
    /// The numbers on either side. At an end of the tour there may be just one.
    between: Vec<Numbered>,
    /// The step of a route's first square.
    first: u32,
    routes: Option<Vec<Route>>,
    reach: Squares,
}

struct Route {
    /// With the numbered squares at its ends.
    path: Vec<Vertex>,
    /// Without them.
    squares: Squares,
}

impl Route {
    /// Its links, each with its lower square first.
    fn links(&self) -> impl Iterator<Item = [Vertex; 2]> {
        self.path.windows(2).map(|leap| [leap[0].min(leap[1]), leap[0].max(leap[1])])
    }
}

fn members(squares: Squares) -> impl Iterator<Item = Vertex> {
    (0..Squares::BITS as usize).filter(move |square| squares >> square & 1 == 1)
}

/// The gaps of a sheet. `steps` are those that each square could have.
fn gaps(sheet: &Sheet, steps: &[StepSet<2>]) -> Vec<Gap> {
    let missing: Vec<u32> = sheet.missing().collect();
    let gap = |run: &[u32]| {
        let mut tracer =
            Tracer { sheet, steps, run, path: Vec::new(), routes: Vec::new(), moves: 0 };
        let routes = tracer.trace().map(|()| tracer.routes);
        let own = StepSet::of(run.iter().copied());
        let in_reach = (0..steps.len()).filter(|&square| steps[square] & own != StepSet::NONE);
        let reach = match &routes {
            Some(routes) => routes.iter().fold(0, |reach, route| reach | route.squares),
            None => in_reach.fold(0, |reach, square| reach | 1 << square),
        };
        Gap { between: sheet.around(run[0]), first: (run[0] - 1).max(1), routes, reach }
    };
    missing.chunk_by(|step, next| step + 1 == *next).map(gap).collect()
}

struct Tracer<'a> {
    sheet: &'a Sheet<'a>,
    steps: &'a [StepSet<2>],
    /// The gap's steps.
    run: &'a [u32],
    path: Vec<Vertex>,
    routes: Vec<Route>,
    moves: usize,
}

impl Tracer<'_> {
    /// Adds the routes that go on from the path, unless there are too many.
    fn trace(&mut self) -> Option<()> {
        let sheet = self.sheet;
        self.moves += 1;
        if self.moves > MOST_MOVES || self.routes.len() > MOST_ROUTES {
            return None;
        }
        let step = self.run[0] + self.path.len() as u32;
        let here = self.path.last().copied().or(sheet.square(step - 1));
        let is_whole = self.path.len() == self.run.len();
        let choices: Vec<Vertex> = match here {
            Some(here) => sheet.partners(here).collect(),
            None => (0..self.steps.len()).collect(),
        };
        if is_whole {
            let end = sheet.square(step);
            if self.keeps_links(end) && end.is_none_or(|end| choices.contains(&end)) {
                let squares = self.path.iter().fold(0, |squares, square| squares | 1 << square);
                let path = sheet
                    .square(self.run[0] - 1)
                    .into_iter()
                    .chain(self.path.iter().copied())
                    .chain(end)
                    .collect();
                self.routes.push(Route { path, squares });
            }
            return Some(());
        }
        for next in choices {
            if self.steps[next].contains(step as usize)
                && !self.path.contains(&next)
                && self.keeps_links(Some(next))
            {
                self.path.push(next);
                self.trace()?;
                self.path.pop();
            }
        }
        Some(())
    }

    /// Whether the path's last square has no link but to the square before it and to `next`.
    fn keeps_links(&self, next: Option<Vertex>) -> bool {
        let Some((&here, earlier)) = self.path.split_last() else { return true };
        let before = earlier.last().copied().or(self.sheet.square(self.run[0] - 1));
        self.sheet.links(here).all(|linked| [before, next].contains(&Some(linked)))
    }
}
