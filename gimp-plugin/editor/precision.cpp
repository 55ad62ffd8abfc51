#include "editor/precision.hpp"

namespace chaoscrypt::plugin {

const Babl* bablFormatOf(PixelFormat format, Curve curve) {
  constexpr std::array kLinear{"Y", "YA", "RGB", "RGBA"};
  constexpr std::array kNonLinear{"Y'", "Y'A", "R'G'B'", "R'G'B'A"};
  const std::string model = (curve == Curve::Linear ? kLinear : kNonLinear).at(format.channels() - 1);
  return babl_format((model + ' ' + componentOf(format.sample).bablName).c_str());
}

Image narrowed(ConstImageView pixels) {
  const PixelFormat from = pixels.info.format;
  if (from.sample == Sample::U8 || from.sample == Sample::U16) return Image::copyOf(pixels);
  const PixelFormat to{Sample::U16, from.layout};
  Image result({pixels.info.width, pixels.info.height, to});
  const Babl* conversion = babl_fish(bablFormatOf(from, Curve::Linear), bablFormatOf(to, Curve::Linear));
  for (int y = 0; y < pixels.info.height; ++y)
    babl_process(conversion, pixels.row(y), result.view().row(y), pixels.info.width);
  return result;
}

}  // namespace chaoscrypt::plugin
