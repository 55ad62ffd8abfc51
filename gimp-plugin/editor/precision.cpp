#include "editor/precision.hpp"

namespace chaoscrypt::plugin {

const Babl* bablFormatOf(PixelFormat format, Curve curve) {
  constexpr std::array kLinear{"Y", "YA", "RGB", "RGBA"};
  constexpr std::array kNonLinear{"Y'", "Y'A", "R'G'B'", "R'G'B'A"};
  const std::string model = (curve == Curve::Linear ? kLinear : kNonLinear).at(format.channels() - 1);
  return babl_format((model + ' ' + componentOf(format.sample).bablName).c_str());
}

}  // namespace chaoscrypt::plugin
