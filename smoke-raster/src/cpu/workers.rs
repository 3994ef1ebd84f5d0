#[cfg(feature = "threads")]
use std::sync::atomic::{AtomicUsize, Ordering};

use super::strip::Strip;
use crate::DrawError;

const MAX_THREADS: usize = 256;
/// Fewer jobs are done before another thread has woken.
#[cfg(feature = "threads")]
const WORTH_SHARING: usize = 3;
/// How often the caller's thread yields to wait for the others, before it sleeps.
#[cfg(feature = "threads")]
const PATIENCE: usize = 1000;

/// The threads that paint, each with a strip of its own to work in.
#[derive(Debug, Default)]
pub(super) struct Workers {
    own: Strip,
    #[cfg(feature = "threads")]
    others: Option<(rayon::ThreadPool, Vec<Strip>)>,
}

impl Workers {
    pub fn new(threads: usize) -> Result<Self, DrawError> {
        let refuse = |reason: String| DrawError::Threads { threads, reason };
        match threads {
            1 => Ok(Self::default()),
            #[cfg(feature = "threads")]
            2..=MAX_THREADS => {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build();
                let pool = pool.map_err(|error| refuse(error.to_string()))?;
                Ok(Self { own: Strip::default(), others: Some((pool, vec![Strip::default(); threads - 1])) })
            }
            #[cfg(not(feature = "threads"))]
            2..=MAX_THREADS => Err(refuse("smoke-raster was built without its feature `threads`".into())),
            _ => Err(refuse(format!("the number must be from 1 to {MAX_THREADS}"))),
        }
    }

    /// Does every job once. Whichever thread is free takes the next.
    pub fn share<Job>(
        &mut self,
        jobs: impl DoubleEndedIterator<Item = Job> + Send,
        work: impl Fn(&mut Strip, Job) + Sync,
    ) {
        #[cfg(feature = "threads")]
        if let Some((pool, strips)) = &mut self.others
            && jobs.size_hint().0 >= WORTH_SHARING
        {
            let jobs = std::sync::Mutex::new(jobs);
            // Half the threads start at each end, so that rows tend to stay in one core's cache from pass to pass.
            let drain = &|thread: usize, strip: &mut Strip| {
                let next = if thread.is_multiple_of(2) { Iterator::next } else { DoubleEndedIterator::next_back };
                std::iter::from_fn(|| next(&mut *jobs.lock().ok()?)).for_each(|job| work(strip, job));
            };
            let busy = &AtomicUsize::new(strips.len());
            return pool.in_place_scope(|scope| {
                for (thread, strip) in (1..).zip(strips) {
                    scope.spawn(move |_| {
                        drain(thread, strip);
                        busy.fetch_sub(1, Ordering::Relaxed);
                    });
                }
                drain(0, &mut self.own);
                // The scope would put this thread to sleep, and waking takes longer than the others' last job.
                (0..PATIENCE).take_while(|_| busy.load(Ordering::Relaxed) > 0).for_each(|_| std::thread::yield_now());
            });
        }
        jobs.for_each(|job| work(&mut self.own, job));
    }
}
