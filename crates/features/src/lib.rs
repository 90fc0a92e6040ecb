//! It has no code. The page and its two workers are three builds, and Cargo compiles a dependency
//! again for each build that gives it other features. This gives the workers the page's.
