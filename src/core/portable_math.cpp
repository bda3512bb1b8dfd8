// Each function reduces its argument to a short interval and sums a Taylor series there.
#include "core/portable_math.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>

namespace sunder::portable {
namespace {

using std::numbers::ln2;
using std::numbers::pi;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double unbounded = std::numeric_limits<double>::infinity();

/// 1/first!, 1/(first + step)!, and so on.
template <std::size_t N>
constexpr std::array<double, N> inverse_factorials(int first, int step) {
    std::array<double, N> terms{};
    for (std::size_t k = 0; k < N; ++k) {
        double factorial = 1;
        for (int n = 2; n <= first + step * static_cast<int>(k); ++n) factorial *= n;
        terms[k] = 1 / factorial;
    }
    return terms;
}

/// 1, 1/3, 1/5, and so on: the series of both atan and atanh.
constexpr std::array<double, 12> inverse_odds = [] {
    std::array<double, 12> terms{};
    for (std::size_t k = 0; k < terms.size(); ++k) terms[k] = 1 / static_cast<double>(2 * k + 1);
    return terms;
}();

template <std::size_t N>
double polynomial(const std::array<double, N>& terms, double x) {
    double sum = 0;
    for (std::size_t k = N; k-- > 0;) sum = sum * x + terms[k];
    return sum;
}

/// The sine of `x` plus a number of quarter turns.
double shifted_sine(double x, int quarters) {
    if (!std::isfinite(x)) return not_a_number;
    if (std::abs(x) > 1e6) x = std::fmod(x, 2 * pi);
    // A quarter turn in two parts. The first has 33 bits, so its product with `turns` is exact.
    constexpr double quarter_high = 1.57079632673412561417;
    constexpr double quarter_low = 6.07710050650619224932e-11;
    const double turns = std::floor(x * (2 / pi) + 0.5);
    const double r = (x - turns * quarter_high) - turns * quarter_low;
    const int quadrant = (static_cast<int>(turns) + quarters) & 3;

    static constexpr auto sine_terms = inverse_factorials<8>(1, 2);
    static constexpr auto cosine_terms = inverse_factorials<9>(0, 2);
    const double value = (quadrant & 1) != 0 ? polynomial(cosine_terms, -r * r) : r * polynomial(sine_terms, -r * r);
    return quadrant >= 2 ? -value : value;
}

/// For `t` from 0 to 1. Halving the angle twice brings it under 0.2.
double small_atan(double t) {
    t /= 1 + std::sqrt(1 + t * t);
    t /= 1 + std::sqrt(1 + t * t);
    return 4 * t * polynomial(inverse_odds, -t * t);
}

}  // namespace

double sin(double x) {
    return shifted_sine(x, 0);
}

double cos(double x) {
    return shifted_sine(x, 1);
}

double atan2(double y, double x) {
    if (x == 0 && y == 0) return 0;
    const double across = std::abs(x);
    const double up = std::abs(y);
    double angle = up <= across ? small_atan(up / across) : pi / 2 - small_atan(across / up);
    if (x < 0) angle = pi - angle;
    return y < 0 ? -angle : angle;
}

double acos(double x) {
    x = std::clamp(x, -1.0, 1.0);
    return atan2(std::sqrt((1 - x) * (1 + x)), x);
}

double asin(double x) {
    x = std::clamp(x, -1.0, 1.0);
    return atan2(x, std::sqrt((1 - x) * (1 + x)));
}

double exp(double x) {
    if (std::isnan(x)) return x;
    if (x > 710) return unbounded;
    if (x < -746) return 0;
    static constexpr auto terms = inverse_factorials<14>(0, 1);
    const double doublings = std::floor(x / ln2 + 0.5);
    return std::ldexp(polynomial(terms, x - doublings * ln2), static_cast<int>(doublings));
}

double log(double x) {
    if (x == 0) return -unbounded;
    if (!(x > 0)) return not_a_number;
    if (x == unbounded) return x;
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    const double t = (mantissa - 1) / (mantissa + 1);
    return exponent * ln2 + 2 * t * polynomial(inverse_odds, t * t);
}

double pow(double base, double exponent) {
    return exponent == 0 ? 1 : exp(exponent * log(base));
}

double cbrt(double x) {
    return std::copysign(exp(log(std::abs(x)) / 3), x);
}

}  // namespace sunder::portable
