//! `multipleOf`, in decimal: 0.3 is a multiple of 0.1, though their nearest `f64`s are not.

use serde_json::Number;

/// Whether a number is a whole multiple of another.
pub fn is_multiple(value: &Number, divisor: &Number) -> bool {
    let (Some((digits, exponent)), Some((step, step_exponent))) = (decimal(value), decimal(divisor)) else {
        return false;
    };
    if exponent >= step_exponent {
        return (step_exponent..exponent).fold(digits % step, |remainder, _| remainder * 10 % step) == 0;
    }
    let scaled = 10u128.checked_pow(step_exponent.abs_diff(exponent)).and_then(|scale| step.checked_mul(scale));
    digits == 0 || scaled.is_some_and(|step| digits.is_multiple_of(step))
}

/// A number's size as digits times a power of ten, in the shortest spelling that reads back the same.
fn decimal(number: &Number) -> Option<(u128, i32)> {
    if let Some(whole) = number.as_i128() {
        return Some((whole.unsigned_abs(), 0));
    }
    let spelt = format!("{:e}", number.as_f64()?.abs());
    let (mantissa, exponent) = spelt.split_once('e')?;
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    Some((mantissa.replace('.', "").parse().ok()?, exponent.parse::<i32>().ok()? - decimals as i32))
}
