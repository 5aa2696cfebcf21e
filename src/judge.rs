//! The judge kit: find the input that breaks a solution of a contest problem, and for two built-in
//! problems also solve, check answers and make tests.
//!
//! A [`Problem`] solves, validates and checks. A [`TestSet`] makes inputs with their answers. A
//! [`Jury`] is any other problem, given by its programs and files. [`Stress`] runs a program on the
//! inputs of either, and shrinks the first that it fails.
//!
//! ```
//! use moonring::judge::{Check, Problem};
//!
//! let problem: Problem = "32233".parse()?;
//! let input = b"2\n8 10\n";
//! assert_eq!(problem.solve(&input[..])?, "Y\n1\n2\n");
//! assert_eq!(problem.check(input, b"Y 1 2", None), Check::Right);
//! # Ok::<(), moonring::Error>(())
//! ```

pub use moonring_judge::{Check, Counterexample, Jury, Problem, Report, Stress, TestSet, Verdict};
