//! `declarant plan-marshall implementors`.

use declarant_formats::plan_marshall::{Reply, Search, implementors, point_meant_by};

use super::flags::{Output, Root};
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
        if discovery.implementors.is_empty()
            && let Some(meant) = point_meant_by(point)
        {
            note(format!("points are matched exactly, by their full name; did you mean `{meant}`?"));
        }
        Reply::of_implementors(point, &discovery.implementors)
    });
    args.output.print(reply, out)
}
