#pragma once

namespace soctwin {

/// A value in base units. The parameters are the exponents of joule, second, volt, kelvin and byte.
template <int J, int S, int V, int K, int B>
class Quantity {
public:
    constexpr Quantity() = default;
    constexpr explicit Quantity(double value) : value_{value} {}

    constexpr double value() const { return value_; }

    constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
    constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
    constexpr Quantity& operator*=(double factor) { return *this = *this * factor; }

    friend constexpr Quantity operator+(Quantity a, Quantity b) { return Quantity{a.value_ + b.value_}; }
    friend constexpr Quantity operator-(Quantity a, Quantity b) { return Quantity{a.value_ - b.value_}; }
    friend constexpr Quantity operator-(Quantity a) { return Quantity{-a.value_}; }
    friend constexpr Quantity operator*(Quantity a, double b) { return Quantity{a.value_ * b}; }
    friend constexpr Quantity operator*(double a, Quantity b) { return Quantity{a * b.value_}; }
    friend constexpr Quantity operator/(Quantity a, double b) { return Quantity{a.value_ / b}; }

    friend constexpr bool operator==(Quantity a, Quantity b) { return a.value_ == b.value_; }
    friend constexpr bool operator!=(Quantity a, Quantity b) { return a.value_ != b.value_; }
    friend constexpr bool operator<(Quantity a, Quantity b) { return a.value_ < b.value_; }
    friend constexpr bool operator<=(Quantity a, Quantity b) { return a.value_ <= b.value_; }
    friend constexpr bool operator>(Quantity a, Quantity b) { return a.value_ > b.value_; }
    friend constexpr bool operator>=(Quantity a, Quantity b) { return a.value_ >= b.value_; }

private:
    double value_ = 0;
};

namespace detail {
/// A result whose units cancel is a plain number.
template <int J, int S, int V, int K, int B>
constexpr auto with_units(double value) {
    if constexpr (J == 0 && S == 0 && V == 0 && K == 0 && B == 0) {
        return value;
    } else {
        return Quantity<J, S, V, K, B>{value};
    }
}
}  // namespace detail

template <int J1, int S1, int V1, int K1, int B1, int J2, int S2, int V2, int K2, int B2>
constexpr auto operator*(Quantity<J1, S1, V1, K1, B1> a, Quantity<J2, S2, V2, K2, B2> b) {
    return detail::with_units<J1 + J2, S1 + S2, V1 + V2, K1 + K2, B1 + B2>(a.value() * b.value());
}

template <int J1, int S1, int V1, int K1, int B1, int J2, int S2, int V2, int K2, int B2>
constexpr auto operator/(Quantity<J1, S1, V1, K1, B1> a, Quantity<J2, S2, V2, K2, B2> b) {
    return detail::with_units<J1 - J2, S1 - S2, V1 - V2, K1 - K2, B1 - B2>(a.value() / b.value());
}

template <int J, int S, int V, int K, int B>
constexpr auto operator/(double a, Quantity<J, S, V, K, B> b) {
    return Quantity<-J, -S, -V, -K, -B>{a / b.value()};
}

using Seconds = Quantity<0, 1, 0, 0, 0>;
using Hertz = Quantity<0, -1, 0, 0, 0>;
using Joules = Quantity<1, 0, 0, 0, 0>;
using Watts = Quantity<1, -1, 0, 0, 0>;
using Volts = Quantity<0, 0, 1, 0, 0>;
using Farads = Quantity<1, 0, -2, 0, 0>;
/// A temperature difference.
using Kelvin = Quantity<0, 0, 0, 1, 0>;
using KelvinPerWatt = Quantity<-1, 1, 0, 1, 0>;
using WattsPerKelvin = Quantity<1, -1, 0, -1, 0>;
using JoulesPerKelvin = Quantity<1, 0, 0, -1, 0>;
using Bytes = Quantity<0, 0, 0, 0, 1>;
using BytesPerSecond = Quantity<0, -1, 0, 0, 1>;
using JoulesPerByte = Quantity<1, 0, 0, 0, -1>;

/// A point on the temperature scale: two of them can be subtracted but not added.
class Celsius {
public:
    constexpr Celsius() = default;
    constexpr explicit Celsius(double degrees) : degrees_{degrees} {}

    constexpr double value() const { return degrees_; }

    friend constexpr Kelvin operator-(Celsius a, Celsius b) { return Kelvin{a.degrees_ - b.degrees_}; }
    friend constexpr Celsius operator+(Celsius a, Kelvin b) { return Celsius{a.degrees_ + b.value()}; }
    friend constexpr Celsius operator-(Celsius a, Kelvin b) { return Celsius{a.degrees_ - b.value()}; }

    friend constexpr bool operator==(Celsius a, Celsius b) { return a.degrees_ == b.degrees_; }
    friend constexpr bool operator!=(Celsius a, Celsius b) { return a.degrees_ != b.degrees_; }
    friend constexpr bool operator<(Celsius a, Celsius b) { return a.degrees_ < b.degrees_; }
    friend constexpr bool operator<=(Celsius a, Celsius b) { return a.degrees_ <= b.degrees_; }
    friend constexpr bool operator>(Celsius a, Celsius b) { return a.degrees_ > b.degrees_; }
    friend constexpr bool operator>=(Celsius a, Celsius b) { return a.degrees_ >= b.degrees_; }

private:
    double degrees_ = 0;
};

constexpr Hertz megahertz(double count) { return Hertz{count * 1e6}; }
constexpr double in_megahertz(Hertz frequency) { return frequency.value() / 1e6; }
constexpr Seconds milliseconds(double count) { return Seconds{count / 1e3}; }

}  // namespace soctwin
