#include "analyze/canvas.hpp"

#include <algorithm>

#include "formats/vips_library.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::cli {

Canvas::Canvas(int width, int height) : image_({width, height, {Sample::U8, Layout::Rgb}}) {
  std::fill_n(image_.view().data, image_.info().rowBytes() * height, 255);
}

void Canvas::fill(const Rect& rect, const Colour& colour, int opacity) {
  const ImageView pixels = image_.view();
  for (int y = std::max(0, rect.y); y < std::min(pixels.info.height, rect.y + rect.height); ++y) {
    for (int x = std::max(0, rect.x); x < std::min(pixels.info.width, rect.x + rect.width); ++x) {
      std::uint8_t* sample = pixels.at(x, y);
      for (const int ink : colour) {
        *sample = static_cast<std::uint8_t>((ink * opacity + *sample * (255 - opacity) + 127) / 255);
        ++sample;
      }
    }
  }
}

int Canvas::write(const std::string& text, int x, int y, double anchor, const Colour& colour,
                  const char* font) {
  startVips();
  // Pango reads markup, and a file's name must stay text.
  const std::unique_ptr<char, decltype(&g_free)> markup(g_markup_escape_text(text.c_str(), -1), g_free);
  VipsImage* made = nullptr;
  const int failed = vips_text(&made, markup.get(), "font", font, "dpi", 72, nullptr);
  const VipsPointer<VipsImage> ink(made);
  if (failed != 0 || vips_image_wio_input(made) != 0) {
    throw Failure(Status::InputOutput, "--plot: libvips cannot draw text: " + takeVipsError() +
                                           ". It needs Pango and a font, such as fonts-dejavu-core.");
  }
  // The image is cropped to the ink, and its offset gives the place in the line.
  const int left = x - static_cast<int>(anchor * ink->Xsize);
  for (int row = 0; row < ink->Ysize; ++row) {
    for (int column = 0; column < ink->Xsize; ++column)
      fill({left + column, y + ink->Yoffset + row, 1, 1}, colour, ink->data[row * ink->Xsize + column]);
  }
  return ink->Xsize;
}

}  // namespace chaoscrypt::cli
