//! `declarant plan-marshall implementors`.

use declarant_formats::plan_marshall::{EXTENSION_POINTS, POINT_PREFIX, Reply, Search, implementors};

use super::{Output, Root};
use crate::failure::{Outcome, note};
use crate::out::Out;

#[derive(clap::Args)]
pub struct Args {
    /// The extension point's full name, as `implements:` has it
    #[arg(long, value_name = "POINT")]
    ext_point: String,
    #[command(flatten)]
    root: Root,
    /// Also list the documents that plan-marshall's own search misses
    #[arg(long)]
    all: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let (point, search) = (args.ext_point.as_str(), if args.all { Search::Everywhere } else { Search::AsHost });
    let reply = implementors(args.root.open()?, point, search).map(|discovery| {
        discovery.skipped.iter().for_each(|cause| note(format!("skipped {cause}")));
        if discovery.implementors.is_empty() && EXTENSION_POINTS.contains(&point) {
            note(format!("points are matched by their full name: {POINT_PREFIX}{point}"));
        }
        Reply::of_implementors(point, &discovery.implementors)
    });
    args.output.print(reply, out)
}
