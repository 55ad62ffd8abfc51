#include "chart/canvas.hpp"

#include <pango/pangocairo.h>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::chart {
namespace {

template <class Object, class Free>
std::unique_ptr<Object, Free> owning(Object* object, Free free) {
  return {object, free};
}

void dip(cairo_t* pen, const Colour& colour, int opacity = 255) {
  cairo_set_source_rgba(pen, colour[0] / 255.0, colour[1] / 255.0, colour[2] / 255.0, opacity / 255.0);
}

void require(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS)
    throw Error(ErrorCode::System,
                std::string("the chart cannot be drawn: ") + cairo_status_to_string(status) + ".");
}

}  // namespace

struct Canvas::State {
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> pen;
};

Canvas::Canvas(int width, int height) {
  const auto surface =
      owning(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height), cairo_surface_destroy);
  state_ = std::make_shared<State>(State{{cairo_create(surface.get()), cairo_destroy}});
  const auto gray = owning(cairo_font_options_create(), cairo_font_options_destroy);
  cairo_font_options_set_antialias(gray.get(), CAIRO_ANTIALIAS_GRAY);
  cairo_set_font_options(state_->pen.get(), gray.get());
  fill({0, 0, width, height}, {255, 255, 255});
}

void Canvas::fill(const Rect& rect, const Colour& colour, int opacity) {
  cairo_t* const pen = state_->pen.get();
  dip(pen, colour, opacity);
  cairo_rectangle(pen, rect.x, rect.y, rect.width, rect.height);
  cairo_fill(pen);
}

void Canvas::paste(ConstImageView bgr, int x, int y) {
  const auto surface = owning(cairo_image_surface_create(CAIRO_FORMAT_RGB24, bgr.info.width, bgr.info.height),
                              cairo_surface_destroy);
  std::uint8_t* to = cairo_image_surface_get_data(surface.get());  // BGRX, in rows without gaps.
  if (to == nullptr) throw std::bad_alloc();
  for (int row = 0; row < bgr.info.height; ++row) {
    for (int column = 0; column < bgr.info.width; ++column, to += 4) std::copy_n(bgr.at(column, row), 3, to);
  }
  cairo_surface_mark_dirty(surface.get());
  cairo_set_source_surface(state_->pen.get(), surface.get(), x, y);
  cairo_paint(state_->pen.get());
}

void Canvas::stroke(const std::vector<Point>& points, const Colour& colour, double width) {
  cairo_t* const pen = state_->pen.get();
  dip(pen, colour);
  cairo_set_line_width(pen, width);
  cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
  for (const Point& point : points) cairo_line_to(pen, point.x + 0.5, point.y + 0.5);
  if (points.size() == 1) cairo_close_path(pen);
  cairo_stroke(pen);
}

int Canvas::write(const std::string& text, int x, int y, double anchor, const Colour& colour,
                  const char* font) {
  cairo_t* const pen = state_->pen.get();
  const auto layout = owning(pango_cairo_create_layout(pen), g_object_unref);
  pango_layout_set_font_description(
      layout.get(), owning(pango_font_description_from_string(font), pango_font_description_free).get());
  pango_layout_set_text(layout.get(), text.c_str(), -1);
  int width = 0;
  pango_layout_get_pixel_size(layout.get(), &width, nullptr);
  dip(pen, colour);
  cairo_move_to(pen, x - static_cast<int>(anchor * width), y);
  pango_cairo_show_layout(pen, layout.get());
  cairo_new_path(pen);
  return width;
}

Image Canvas::image() const {
  require(cairo_status(state_->pen.get()));
  cairo_surface_t* const surface = cairo_get_target(state_->pen.get());
  cairo_surface_flush(surface);
  Image rgb({cairo_image_surface_get_width(surface),
             cairo_image_surface_get_height(surface),
             {Sample::U8, Layout::Rgb}});
  const std::uint8_t* from = cairo_image_surface_get_data(surface);  // BGRX, in rows without gaps.
  std::uint8_t* to = rgb.view().data;
  for (int left = rgb.info().width * rgb.info().height; left > 0; --left, from += 4)
    to = std::reverse_copy(from, from + 3, to);
  return rgb;
}

std::string Canvas::png() const {
  std::string file;
  const auto append = [](void* to, const unsigned char* bytes, unsigned size) {
    static_cast<std::string*>(to)->append(bytes, bytes + size);
    return CAIRO_STATUS_SUCCESS;
  };
  require(cairo_status(state_->pen.get()));
  require(cairo_surface_write_to_png_stream(cairo_get_target(state_->pen.get()), append, &file));
  return file;
}

}  // namespace chaoscrypt::chart
