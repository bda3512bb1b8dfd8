// The functions that the C library may round differently on each platform, built from + - * / and sqrt alone so
// that they give the same bits everywhere. Accurate to a few parts in 1e15. Use them in place of std::sin and the
// like, and of anything in GLM that calls those.
#pragma once

namespace sunder::portable {

double sin(double x);
double cos(double x);
double atan2(double y, double x);
double acos(double x);  ///< `x` is clamped to [-1, 1].
double asin(double x);  ///< `x` is clamped to [-1, 1].
double exp(double x);
double log(double x);
double pow(double base, double exponent);  ///< `base` is zero or above.
double cbrt(double x);

inline float sin(float x) {
    return static_cast<float>(sin(double{x}));
}
inline float cos(float x) {
    return static_cast<float>(cos(double{x}));
}
inline float atan2(float y, float x) {
    return static_cast<float>(atan2(double{y}, double{x}));
}
inline float acos(float x) {
    return static_cast<float>(acos(double{x}));
}
inline float asin(float x) {
    return static_cast<float>(asin(double{x}));
}
inline float exp(float x) {
    return static_cast<float>(exp(double{x}));
}
inline float log(float x) {
    return static_cast<float>(log(double{x}));
}
inline float pow(float base, float exponent) {
    return static_cast<float>(pow(double{base}, double{exponent}));
}
inline float cbrt(float x) {
    return static_cast<float>(cbrt(double{x}));
}

}  // namespace sunder::portable
