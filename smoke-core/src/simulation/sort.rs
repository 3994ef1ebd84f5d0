//! A sort for lists that are short or seldom sorted.
//!
//! The standard one is faster on long lists, but is compiled anew at each call, for a quarter of a second each time.

/// Up to this many items are sorted by insertion, which keeps equal ones in their order.
const SHORT: usize = 20;

/// Sorts in place, by insertion or else as a heap.
pub fn sort_compactly<T>(items: &mut [T], mut is_less: impl FnMut(&T, &T) -> bool) {
    sort_by(items, &mut is_less);
}

#[inline(never)]
fn sort_by<T>(items: &mut [T], is_less: &mut dyn FnMut(&T, &T) -> bool) {
    let Some(unsorted) = (1..items.len()).find(|&at| is_less(&items[at], &items[at - 1])) else { return };
    if items.len() <= SHORT {
        for mut at in unsorted..items.len() {
            while at > 0 && is_less(&items[at], &items[at - 1]) {
                items.swap(at, at - 1);
                at -= 1;
            }
        }
        return;
    }
    // The first turns build the heap, and each of the others moves its greatest item to its end.
    let count = items.len();
    for turn in (0..count + count / 2).rev() {
        if turn < count {
            items.swap(0, turn);
        }
        let (heap, mut parent) = (&mut items[..turn.min(count)], turn.saturating_sub(count));
        while 2 * parent + 1 < heap.len() {
            let mut child = 2 * parent + 1;
            child += usize::from(child + 1 < heap.len() && is_less(&heap[child], &heap[child + 1]));
            if !is_less(&heap[parent], &heap[child]) {
                break;
            }
            heap.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulation::particles::random::Rng;

    #[test]
    fn lists_of_any_length_are_sorted_and_short_ones_stably() {
        let mut rng = Rng::new(1, 1);
        for count in 0..200 {
            let mut items: Vec<_> = (0..count).map(|place| (rng.bits() % 30, place)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            sort_compactly(&mut items, |a, b| if count <= SHORT { a.0 < b.0 } else { a < b });
            assert_eq!(items, expected);
        }
    }
}
