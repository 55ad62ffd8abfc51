#include "mandelbrot/center.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <string_view>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

namespace mp = boost::multiprecision;

/// A number times 2^kFractionBits. An orbit stays small until it escapes, so it needs no exponent.
/// 2560 bits hold any product here.
using Fixed =
    mp::number<mp::cpp_int_backend<2560, 2560, mp::signed_magnitude, mp::unchecked, void>, mp::et_off>;
/// A zoom of 1e300 takes 997 bits and the widest picture 19. The rest absorbs rounding.
constexpr int kFractionBits = 1152;
/// Digits past this place are below the last bit.
constexpr long kPlaces = 350;
constexpr int kLargest = 1000;

Fixed largest() {
  return Fixed(kLargest) << kFractionBits;
}

Fixed powerOfTen(long exponent) {
  return pow(Fixed(10), static_cast<unsigned>(exponent));
}

/// Each of these takes what it names off the front of `text`, if that is there.
bool takeOneOf(std::string_view& text, std::string_view characters) {
  const bool found = text.find_first_of(characters) == 0;
  text.remove_prefix(found ? 1 : 0);
  return found;
}

bool takeMinusOrPlus(std::string_view& text) {
  return !takeOneOf(text, "+") && takeOneOf(text, "-");
}

std::string takeDigits(std::string_view& text) {
  std::string digits(text.substr(0, text.find_first_not_of("0123456789")));
  text.remove_prefix(digits.size());
  return digits;
}

/// Boost's own reader takes a leading 0 for octal, and knows no fractions.
Fixed fromDecimal(const std::string& number) {
  const auto refusal = [&number](const char* cause) {
    return Error(ErrorCode::BadArgument, "the centre's '" + number + "' " + cause + ".");
  };
  std::string_view rest = number;
  const bool negative = takeMinusOrPlus(rest);
  std::string digits = takeDigits(rest);
  auto point = static_cast<long>(digits.size());
  if (takeOneOf(rest, ".")) digits += takeDigits(rest);
  bool wellFormed = !digits.empty();
  if (takeOneOf(rest, "eE")) {
    const long sign = takeMinusOrPlus(rest) ? -1 : 1;
    const std::string exponent = takeDigits(rest);
    wellFormed = wellFormed && !exponent.empty() && exponent.size() <= 6;
    if (wellFormed) point += sign * std::stol(exponent);
  }
  if (!wellFormed || !rest.empty()) throw refusal("is not a decimal number such as -0.75 or 1.5e-20");

  const std::size_t first = digits.find_first_not_of('0');
  if (first == std::string::npos) return 0;
  // 10^4 is out of range already, however much larger the number is.
  const long wholeDigits = std::min(point - static_cast<long>(first), 5L);
  Fixed scaled = 0;
  for (long i = 0; i < wholeDigits + kPlaces; ++i) {
    scaled = scaled * 10 + (first + i < digits.size() ? digits[first + i] - '0' : 0);
  }
  const Fixed size = (scaled << kFractionBits) / powerOfTen(kPlaces);
  if (size > largest()) throw refusal("is outside -1000 to 1000. The whole set lies within 2 of 0");
  return negative ? -size : size;
}

std::string toDecimal(const Fixed& value, long places) {
  const Fixed rounded =
      (abs(value) * powerOfTen(places) + (Fixed(1) << (kFractionBits - 1))) >> kFractionBits;
  std::string digits = rounded.str();
  digits.insert(0, std::max(places + 1 - static_cast<long>(digits.size()), 0L), '0');
  digits.insert(digits.size() - places, ".");
  return value < 0 ? "-" + digits : digits;
}

double toDouble(const Fixed& value) {
  if (value == 0) return 0;
  const Fixed size = abs(value);
  const int dropped = std::max(static_cast<int>(msb(size)) - 63, 0);
  const auto top = static_cast<double>((size >> dropped).convert_to<std::uint64_t>());
  return std::ldexp(value < 0 ? -top : top, dropped - kFractionBits);
}

Fixed fromDouble(double value) {
  int exponent = 0;
  const auto mantissa = static_cast<std::uint64_t>(std::ldexp(std::frexp(std::fabs(value), &exponent), 53));
  const Fixed size = Fixed(mantissa) << (kFractionBits + exponent - 53);
  return value < 0 ? -size : size;
}

/// a b, towards 0, so that mirrored centres give mirrored orbits.
Fixed product(const Fixed& a, const Fixed& b) {
  Fixed size = abs(a * b);
  size >>= kFractionBits;
  return (a < 0) != (b < 0) ? -size : size;
}

}  // namespace

Center::Center(std::string re, std::string im)
    : re_(std::move(re)),
      im_(std::move(im)),
      rounded_{toDouble(fromDecimal(re_)), toDouble(fromDecimal(im_))} {}

Center Center::parse(const std::string& text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string::npos) {
    throw Error(ErrorCode::BadArgument, "the centre '" + text + "' is not RE,IM, such as -0.75,0.1.");
  }
  return {text.substr(0, comma), text.substr(std::min(text.find_first_not_of(' ', comma + 1), text.size()))};
}

Center Center::movedBy(Complex<double> offset, double zoom) const {
  const long places = std::lround(std::log10(std::max(zoom, 1.0))) + 12;
  const auto moved = [places](const std::string& text, double by) {
    return toDecimal(std::clamp(fromDecimal(text) + fromDouble(by), -largest(), largest()), places);
  };
  return {moved(re_, offset.re), moved(im_, offset.im)};
}

struct ReferenceOrbit::State {
  Complex<Fixed> c;
  Complex<Fixed> z;
};

ReferenceOrbit::ReferenceOrbit(Center center)
    : center_(std::move(center)),
      state_(std::make_unique<State>(State{{fromDecimal(center_.re()), fromDecimal(center_.im())}, {}})),
      points_{{0, 0}} {}

ReferenceOrbit::~ReferenceOrbit() = default;

const std::vector<Complex<double>>& ReferenceOrbit::reach(std::uint32_t iterations) {
  auto& [c, z] = *state_;
  while (points_.size() <= iterations &&
         std::hypot(points_.back().re, points_.back().im) <= std::sqrt(kBailout)) {
    z = {product(z.re + z.im, z.re - z.im) + c.re, product(z.re + z.re, z.im) + c.im};
    points_.push_back({toDouble(z.re), toDouble(z.im)});
  }
  return points_;
}

}  // namespace chaoscrypt::mandelbrot
