//! The workers that wait for a job.

/// Idle workers with their names, the longest idle first.
pub struct Pool<T>(Vec<(&'static str, T)>);

impl<T> Pool<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn put(&mut self, name: &'static str, worker: T) {
        self.0.push((name, worker));
    }

    /// The one that worked last, so that a search that is repeated finds its own table.
    pub fn take(&mut self, name: &str) -> Option<T> {
        let at = self.0.iter().rposition(|&(it, _)| it == name)?;
        Some(self.0.remove(at).1)
    }

    /// Whether more than one has this name.
    pub fn has_spare(&self, name: &str) -> bool {
        self.0.iter().filter(|&&(it, _)| it == name).count() > 1
    }

    /// Drops the one that has been idle longest, unless it is the only one of its name.
    pub fn drop_spare(&mut self, name: &str) {
        if self.has_spare(name)
            && let Some(at) = self.0.iter().position(|&(it, _)| it == name)
        {
            self.0.remove(at);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worker_that_worked_last_is_taken_first_and_kept_longest() {
        let mut pool = Pool::new();
        for (name, worker) in
            [("engine", 1), ("tutor", 2), ("tutor", 3), ("tutor", 4), ("tutor", 5)]
        {
            pool.put(name, worker);
        }
        assert_eq!(pool.take("tutor"), Some(5));
        for name in ["tutor", "tutor", "tutor", "engine"] {
            pool.drop_spare(name);
        }
        assert_eq!(pool.0, [("engine", 1), ("tutor", 4)]);
    }
}
