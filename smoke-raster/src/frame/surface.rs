//! A coarse map of where each ray meets the gases in view, on which their [lobes](crate::billow::lobes) are drawn.
//!
//! A node is a mean over the stamps that its ray passes, in which the nearer count for exponentially more. That needs no
//! order, so nothing pops. Walls and the scene are left out, since they hide only what lies behind all that is seen.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{DVec3, Mat3, Vec2, Vec3, Vec4};
use smoke_core::__private::lanes::{Column, Floats, LANES, dot, load, load_vectors, rows, splat_vector};
use smoke_core::__private::simd::{SimdLevel, dispatch};

use super::gather::GasStamps;
use super::group::Group;
use super::{Quad, StampKind};
use crate::billow::lobes::{self, OCTAVES};
use crate::constants::MEAN_PEAK;
use crate::cpu::saturation;
use crate::light::Lighting;
use crate::rect::Rect;
use crate::{Stamp, Style, View};

/// A picture whose shorter side has this many pixels gets its lobes at half size, and one with the second at a quarter.
const HALVED_FROM: [u32; 2] = [720, 1800];
/// About how many rows of cells there are. A cell's side is a multiple of the CPU's tile.
const ROWS: u32 = 35;
const TILE: u32 = 8;
/// The nodes on each side of a block, which fills a SIMD vector.
const BLOCK: usize = 4;
/// In metres: the radius of a typical ball of gas. Where that is between these many cells, lobes take over from its own relief.
const BALL: f32 = 1.4;
const TAKING_OVER: [f32; 2] = [0.9, 1.7];
/// The share of its own relief that loose gas gives up. It keeps the rest, which shows how it streams.
const LOOSE_SHARE: f32 = 0.7;
/// A stamp counts for e times less at this many metres further from the eye. Less would make the surface steep between
/// balls, which draws its noise out into streaks.
const FALLOFF: f32 = 1.6;
/// So it takes large numbers to count one that is the second of these many metres behind the nearest. From the first on, the
/// lobes fade.
const HEAVIEST: f32 = 1e18;
const DEEPEST: [f32; 2] = [100.0, 130.0];
/// In metres before a ball's centre, and in radii more at its middle: where its smoke seems to begin.
const LEAD: f32 = 1.0;
const BULGE: f32 = 0.35;
/// In metres: from inside, wisps lie about this far away.
const NEAREST: f32 = 0.8;
/// A stamp of this strength or more is firm enough for all the shade of its lobes.
const FIRM: f32 = 1.2;
/// A surface that is steep to the eye would comb its detail into streaks. Past the first of these slopes it loses the finest,
/// as if a pixel covered the second number of metres more for each unit of slope.
const STEEP: [f32; 2] = [1.1, 0.075];
/// The share of its own relief that the thinnest gas gives up, which has no surface to speak of.
const HAZE_SHARE: f32 = 0.2;
/// How much deeper the shade is under lamps by night, and the shares of direct light between which it becomes so.
const HARSH: f32 = 0.6;
const HARSH_FROM: [f32; 2] = [0.55, 0.85];
/// How far light from all sides counts as coming from above.
const SKY: f32 = 0.75;

/// A node counts in full once the stamps that its ray passes add up to this much of one's middle.
const KNOWN: f32 = 0.5;

/// What is known at one corner of a cell. All of it is weighted by the last number, which falls to zero with the gas.
///
/// - The metres by which its noise is shifted, on the lattice's axes, and how far along its ray the gas begins.
/// - Towards the light, on those axes, and the optical depth of all smoke along the ray.
/// - How much of the lobes shows, how firm they are, the metres that a pixel covers, and its weight.
pub(crate) type Node = [Vec4; 3];

/// For each of a block's nodes: its first vector with no weight, and the weight.
type Places = [(Vec4, f32); LANES];
const NOWHERE: Places = [(Vec4::ZERO, 0.0); LANES];

/// The sums of a block's nodes, each but the last three weighted by nearness.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
struct Sums {
    weight: Column,
    distance: Column,
    light: [Column; 3],
    share: Column,
    firmness: Column,
    shift: [Column; 3],
    cover: Column,
    optical_depth: Column,
    /// That of other things before the gas, which are to get no lobes.
    veil: Column,
}

/// The rays of a block's nodes: their directions under perspective, and else where they start.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
struct Rays([Column; 3]);

/// One stamp of a gas, as it counts.
#[derive(Clone, Copy, Debug)]
struct Splat {
    ball: Ball,
    weight: f32,
    light: Vec3,
    share: f32,
    firmness: f32,
    shift: Vec3,
}

#[derive(Clone, Copy, Debug)]
struct Ball {
    center: Vec3,
    radius: f32,
    distance: f32,
    optical_depth: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Surface {
    /// How many times smaller than the picture the lobes are drawn, and a cell's side in those pixels.
    pub divisor: u32,
    pub cell: u32,
    /// In cells.
    pub size: [usize; 2],
    /// Around the cells that have any gas, in the picture's pixels.
    pub bounds: Rect,
    /// From view space to the lattice's axes, and the world units in a metre.
    pub to_lattice: Mat3,
    pub metre: f32,
    pub phases: [Vec3; OCTAVES],
    /// How much of the lobes' shade each channel takes.
    pub tint: Vec3,
    /// Block by block.
    nodes: Vec<[Node; LANES]>,
    places: Vec<Places>,
    columns: usize,
    is_reached: Vec<bool>,
    sums: Vec<Sums>,
    rays: Vec<Rays>,
    splats: Vec<Splat>,
}

/// All that a surface is made from.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub gases: &'a [GasStamps],
    pub quads: &'a [Quad],
    pub lighting: Option<&'a Lighting>,
    pub style: &'a Style,
    pub metre: f32,
}

impl Surface {
    /// Makes it, and tells each stamp's tag how far its lobes take over. Says whether there are any.
    pub(super) fn build(&mut self, group: &mut Group, sources: Sources, view: &View) -> bool {
        let side = view.size().into_iter().min().unwrap_or(1);
        let halvings = HALVED_FROM.iter().filter(|&&least| side >= least).count();
        self.divisor = sources.style.resolution.divisor().max(1 << halvings);
        self.cell = TILE * ((side / self.divisor + TILE * ROWS / 2) / (TILE * ROWS)).max(1);
        self.size = view.size().map(|side| side.div_ceil(self.cell * self.divisor) as usize);
        (self.metre, self.to_lattice) = (sources.metre, lobes::view_to_lattice(view));
        self.list_splats(group, sources, view);
        if self.splats.is_empty() {
            return false;
        }

        self.columns = self.size[0] / BLOCK + 1;
        let blocks = self.columns * (self.size[1] / BLOCK + 1);
        self.is_reached.clear();
        self.is_reached.resize(blocks, false);
        self.sums.resize(blocks, Sums::default());
        self.rays.resize(blocks, Rays::default());
        self.nodes.resize(blocks, Default::default());
        self.places.resize(blocks, NOWHERE);
        dispatch!(SimdLevel::new(), simd => {
            self.add_gases(simd, view);
            self.add_others(simd, group, sources.quads, view);
            self.finish(simd, view);
        });
        self.blur_slopes();
        self.bounds.area() > 0.0
    }

    /// The top left, top right, bottom left and bottom right of a cell, if it has any lobes.
    #[inline]
    pub fn corners(&self, [column, row]: [usize; 2]) -> Option<[&Node; 4]> {
        const NOTHING: &Node = &[Vec4::ZERO; 3];
        let node = |x: usize, y: usize| {
            let block = y / BLOCK * self.columns + x / BLOCK;
            if self.is_reached[block] { &self.nodes[block][y % BLOCK * BLOCK + x % BLOCK] } else { NOTHING }
        };
        let corners = [node(column, row), node(column + 1, row), node(column, row + 1), node(column + 1, row + 1)];
        corners.iter().any(|node| node[2].x > 0.0).then_some(corners)
    }

    /// In the picture's pixels.
    pub fn cell_side(&self) -> f32 {
        (self.cell * self.divisor) as f32
    }

    /// Whether a pass at this size takes its lobes stamp by stamp. One that is coarser than they are takes them as it is laid
    /// on the frame.
    pub fn is_for_stamps_at(&self, divisor: u32) -> bool {
        divisor <= self.divisor
    }

    fn list_splats(&mut self, group: &mut Group, Sources { gases, lighting, style, metre, .. }: Sources, view: &View) {
        self.splats.clear();
        self.splats.reserve(group.stamps.capacity());
        let lobed = || gases.iter().filter(|gas| gas.may_have_lobes);
        let distances = lobed().flat_map(|gas| gas.stamps.clone().map(move |index| (gas, index)));
        let distances = distances.map(|(gas, index)| (gas, distance(group.stamps[index].center, view)));
        let Some((first, nearest)) = distances.min_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        let (to_world, per_metre) = (view.to_world(), metre.recip());
        let origin = DVec3::from(Vec3::from(to_world.translation)) - first.body.moved;
        self.phases = lobes::phases(origin / f64::from(metre), first.body.seconds);

        let (up, unlit) = (lobes::on_lattice(Vec3::Y), self.to_lattice * style.billow.light.extend(0.0));
        let (mut direct_sum, mut ambient_sum) = (Vec3::ZERO, Vec3::ZERO);
        let cells_at_one = BALL * metre * view.zoom_at(1.0) / self.cell_side();
        for GasStamps { stamps, body, .. } in lobed() {
            let moved = lobes::on_lattice((first.body.moved - body.moved).as_vec3());
            let source = view.to_view(body.source);
            for (stamp, tag) in group.stamps[stamps.clone()].iter().zip(&mut group.tags[stamps.clone()]) {
                let ball = self.ball(stamp.center, stamp.radius, optical_depth(stamp), view);
                let behind = (ball.distance - nearest) * per_metre;
                let firmness = (stamp.strength / FIRM).min(1.0);
                tag.lobed = rise(TAKING_OVER, cells_at_one / view.spread(ball.distance))
                    * (1.0 - rise(DEEPEST, behind))
                    * if body.is_loose { LOOSE_SHARE } else { body.size }
                    * (HAZE_SHARE + (1.0 - HAZE_SHARE) * firmness * firmness);
                if tag.lobed == 0.0 {
                    continue;
                }
                tag.under_lobes = 1.0;
                let weight = (-behind / FALLOFF).exp() * ball.optical_depth.min(1.0) * tag.lobed;
                let light = lighting.map_or(unlit, |lighting| {
                    let light = lighting.ball(tag.ball as usize);
                    (direct_sum, ambient_sum) =
                        (direct_sum + light.direct * weight, ambient_sum + light.ambient * weight);
                    let direct = light.direct.element_sum();
                    let share = direct / (direct + 0.6 * light.ambient.element_sum() + 1e-6);
                    (up * SKY).lerp(lobes::on_lattice(light.direction), share)
                });
                let swelling = self.to_lattice * (stamp.center - source) * (body.size.recip() - 1.0);
                self.splats.push(Splat {
                    ball,
                    weight: HEAVIEST * weight,
                    light,
                    share: tag.lobed,
                    firmness,
                    shift: (moved + swelling) * per_metre,
                });
            }
        }
        self.tint = tint(direct_sum, ambient_sum);
        group.variety.is_mixed |= !self.splats.is_empty();
    }

    /// One that could fall between the nodes is made wider and thinner.
    #[inline]
    fn ball(&self, center: Vec3, radius: f32, optical_depth: f32, view: &View) -> Ball {
        let distance = distance(center, view);
        let wide = radius.max(self.cell_side() / view.zoom_at(distance));
        Ball { center, radius: wide, distance, optical_depth: optical_depth * (radius / wide).powi(2) }
    }

    /// The columns and the rows of the blocks that a ball may reach.
    #[inline(always)]
    fn blocks_under(&self, ball: &Ball, view: &View) -> [Range<usize>; 2] {
        let ([low, high], most) =
            (view.bounds(ball.center, ball.radius), Vec2::from(self.size.map(|side| side as i32 as f32)));
        let nodes = Vec4::from((low, high)) * self.cell_side().recip() + Vec4::new(1.0, 1.0, 0.0, 0.0);
        let blocks =
            nodes.max(Vec4::ZERO).min(Vec4::from((most, most))).as_ivec4().to_array().map(|node| node as usize / BLOCK);
        [blocks[0]..blocks[2] + 1, blocks[1]..blocks[3] + 1]
    }

    #[inline(always)]
    fn add_gases<S: Simd>(&mut self, simd: S, view: &View) {
        let is_shifted = self.splats.iter().any(|splat| splat.shift != Vec3::ZERO);
        for index in 0..self.splats.len() {
            let Splat { ball, weight, light, share, firmness, shift } = self.splats[index];
            let cover = share * (4.0 * ball.optical_depth).min(1.0);
            let [columns, rows] = self.blocks_under(&ball, view);
            for (row, column) in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
                let block = row * self.columns + column;
                if !std::mem::replace(&mut self.is_reached[block], true) {
                    (self.sums[block], self.rays[block]) = (Sums::default(), self.rays_of(simd, [column, row], view));
                }
                let (q, sums) = (self.rays[block].meet(simd, &ball, view), &mut self.sums[block]);
                let weight = q * q * weight;
                add(&mut sums.optical_depth, q * q * ball.optical_depth);
                add(&mut sums.cover, q * cover);
                add(&mut sums.weight, weight);
                add(&mut sums.distance, weight * (ball.distance - q * (BULGE * ball.radius)));
                add(&mut sums.share, weight * share);
                add(&mut sums.firmness, weight * firmness);
                for axis in 0..3 {
                    add(&mut sums.light[axis], weight * light[axis]);
                }
                for axis in 0..if is_shifted { 3 } else { 0 } {
                    add(&mut sums.shift[axis], weight * shift[axis]);
                }
            }
        }
    }

    /// A coarse pass takes the lobes on all that is in it, and only what is wider than a cell is ever in one.
    #[inline(always)]
    fn add_others<S: Simd>(&mut self, simd: S, group: &mut Group, quads: &[Quad], view: &View) {
        let (per_cell, per_metre) = (self.cell_side().recip(), self.metre.recip());
        let width =
            |center: Vec3, radius: f32| rise([1.0, 2.0], radius * view.zoom_at(center.z.max(view.near())) * per_cell);
        let stamps = group.stamps.iter().zip(&mut group.tags).filter(|(_, tag)| tag.lobed == 0.0);
        let stamps = stamps.map(|(it, tag)| {
            tag.under_lobes = if tag.kind.is_billow() { width(it.center, it.radius) } else { 0.0 };
            (it.center, it.radius, it.strength, tag.kind != StampKind::Flash)
        });
        let quads = quads.iter().map(|quad| {
            let (center, radius) = quad.ball();
            (center, radius, quad.colors[0].max(quad.colors[1]).max_element(), false)
        });
        for (center, radius, strength, hides) in stamps.chain(quads) {
            let width = width(center, radius);
            if width == 0.0 {
                continue;
            }
            let ball = self.ball(center, radius, 0.7 * strength * width, view);
            let [columns, rows] = self.blocks_under(&ball, view);
            let blocks = rows.flat_map(|row| row * self.columns + columns.start..row * self.columns + columns.end);
            for block in blocks.filter(|&block| self.is_reached[block]) {
                let (q, sums) = (self.rays[block].meet(simd, &ball, view), &mut self.sums[block]);
                let gas = load(simd, &sums.distance) / load(simd, &sums.weight).max(f32::MIN_POSITIVE);
                let is_before = ((gas - ball.distance) * per_metre + 0.5).max(0.0).min(1.0);
                add(&mut sums.veil, q * q * is_before * ball.optical_depth);
                add(&mut sums.optical_depth, q * q * if hides { ball.optical_depth } else { 0.0 });
            }
        }
    }

    #[inline(always)]
    fn finish<S: Simd>(&mut self, simd: S, view: &View) {
        let (zero, one, side) = (Floats::splat(simd, 0.0), Floats::splat(simd, 1.0), self.cell_side());
        let pixel = self.divisor as f32 / view.zoom_at(1.0);
        self.bounds = Rect::EMPTY;
        for block in (0..self.sums.len()).filter(|&block| self.is_reached[block]) {
            let sums = &self.sums[block];
            let has_gas = load(simd, &sums.weight).simd_gt(1e-30);
            let known = has_gas.select((load(simd, &sums.cover) * KNOWN.recip()).min(1.0), zero);
            let per_weight = has_gas.select(1.0 / load(simd, &sums.weight), zero);
            let mut metres = load(simd, &sums.distance) * per_weight * self.metre.recip() - LEAD;
            let mut footprint = one * (pixel / self.metre);
            if view.is_perspective() {
                metres = (metres + (metres * metres + 4.0 * NEAREST * NEAREST).sqrt()) * 0.5;
                footprint = metres * pixel;
            }
            let ([x, y, z], [across, up, along]) = (load_vectors(simd, &sums.shift), load_vectors(simd, &sums.light));
            let places = rows([x * per_weight, y * per_weight, z * per_weight, metres]);
            let per_weight = per_weight * known;
            let share = load(simd, &sums.share) * per_weight * (1.0 - saturation(load(simd, &sums.veil)));
            let vectors = [
                rows([across * per_weight, up * per_weight, along * per_weight, load(simd, &sums.optical_depth)]),
                rows([share, load(simd, &sums.firmness) * per_weight, footprint * known, known]),
            ];
            for (lane, node) in self.nodes[block].iter_mut().enumerate() {
                let [place, light, last] = [places[lane], vectors[0][lane], vectors[1][lane]].map(Vec4::from);
                (*node, self.places[block][lane]) = ([place * last.w, light, last], (place, last.w));
            }
            let first = Vec2::new((block % self.columns) as f32, (block / self.columns) as f32) * BLOCK as f32;
            self.bounds = self.bounds.union(Rect::new([(first - 1.0) * side, (first + BLOCK as f32) * side]));
        }
        self.bounds = self.bounds.within(Rect::of(view));
    }

    fn blur_slopes(&mut self) {
        let per_cell = (self.cell as f32).recip();
        for block in (0..self.nodes.len()).filter(|&block| self.is_reached[block]) {
            let places =
                |block: usize| self.is_reached.get(block).filter(|&&it| it).map_or(&NOWHERE, |_| &self.places[block]);
            let (own, right, below) = (places(block), places(block + 1), places(block + self.columns));
            for (lane, [_, _, last]) in self.nodes[block].iter_mut().enumerate() {
                let right = if lane % BLOCK == BLOCK - 1 { right[lane + 1 - BLOCK] } else { own[lane + 1] };
                let below = if lane >= LANES - BLOCK { below[lane % BLOCK] } else { own[lane + BLOCK] };
                let [across, down] = [right, below].map(|(place, known)| (place - own[lane].0) * known);
                let rise = (across * across + down * down).element_sum().sqrt() * last.w;
                last.z = last.z.max(last.w * STEEP[1] * (rise * per_cell / last.z.max(1e-6) - STEEP[0]));
            }
        }
    }

    #[inline(always)]
    fn rays_of<S: Simd>(&self, simd: S, block: [usize; 2], view: &View) -> Rays {
        let lanes =
            [std::array::from_fn(|lane| (lane % BLOCK) as f32), std::array::from_fn(|lane| (lane / BLOCK) as f32)];
        let mut ray = [Floats::splat(simd, 1.0); 3];
        for axis in 0..2 {
            let pixels = (load(simd, &lanes[axis]) + (block[axis] * BLOCK) as f32) * self.cell_side();
            ray[axis] = (pixels - view.principal[axis]) * view.focal[axis].recip();
        }
        let scale = if view.is_perspective() { 1.0 / dot(ray, ray).sqrt() } else { ray[2] };
        Rays([(ray[0] * scale).to_array(), (ray[1] * scale).to_array(), scale.to_array()])
    }
}

impl Rays {
    /// 1 - r² for each one's nearest point to a ball's centre, or 0 for a miss.
    #[inline(always)]
    fn meet<S: Simd>(&self, simd: S, ball: &Ball, view: &View) -> Floats<S> {
        let rays @ [x, y, _] = load_vectors(simd, &self.0);
        let squared = if view.is_perspective() {
            let along = dot(rays, splat_vector(simd, ball.center)).max(0.0);
            ball.distance * ball.distance - along * along
        } else {
            (x - ball.center.x) * (x - ball.center.x) + (y - ball.center.y) * (y - ball.center.y)
        };
        (1.0 - squared * (ball.radius * ball.radius).recip()).max(0.0).min(1.0)
    }
}

#[inline(always)]
fn add<S: Simd>(sums: &mut Column, values: Floats<S>) {
    *sums = (load(values.simd, sums) + values).to_array();
}

#[inline]
fn distance(point: Vec3, view: &View) -> f32 {
    if view.is_perspective() { point.length() } else { point.z }
}

/// Shade takes the direct light and leaves the ambient. So it has the colour of the one, and is deeper without the other.
fn tint(direct: Vec3, ambient: Vec3) -> Vec3 {
    let all = direct + ambient;
    let some = 0.05 * all.element_sum() + f32::MIN_POSITIVE;
    let (taken, harshness) = ((direct + some) / (all + 2.0 * some), direct.element_sum() / (all.element_sum() + some));
    taken * (3.0 / taken.element_sum()) * (1.0 + HARSH * rise(HARSH_FROM, harshness))
}

/// Through the middle of a billow, as its age has eroded it.
#[inline]
fn optical_depth(stamp: &Stamp) -> f32 {
    stamp.strength * MEAN_PEAK * smoke_core::optics::billow_mass(stamp.age)
}

/// From 0 at the first of two values to 1 at the second.
#[inline]
fn rise([from, to]: [f32; 2], value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
