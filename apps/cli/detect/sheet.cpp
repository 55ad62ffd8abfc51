#include "detect/sheet.hpp"

#include <algorithm>
#include <cmath>

#include "chart/canvas.hpp"
#include "detect/eight_bit.hpp"
#include "files/input_file.hpp"
#include "imageio/scaling.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::cli {
namespace {

constexpr int kGap = 12;
constexpr int kLine = 18;
constexpr int kLeastCellWidth = 320;  // For the captions.
constexpr chart::Colour kMark{255, 225, 0};
constexpr chart::Colour kAlarm{200, 0, 0};

/// Its end, if the whole is too wide.
std::string fitted(std::string text, int width, chart::Canvas& canvas) {
  text = printable(text);
  std::string shown = text;
  while (!text.empty() && canvas.widthOf(shown) > width) {
    const auto startsCharacter = [](char byte) { return (byte & 0xc0) != 0x80; };
    text.erase(text.begin(), std::find_if(text.begin() + 1 + text.size() / 16, text.end(), startsCharacter));
    shown = "…" + text;
  }
  return shown;
}

/// Boxes are tinted, so that a face that has none stands out.
void drawBoxes(const Thumbnail& thumbnail, const Rect& place, chart::Canvas& canvas) {
  const double scale = static_cast<double>(std::max(place.width, place.height)) /
                       std::max(thumbnail.picture.width, thumbnail.picture.height);
  const auto placed = [&](const Rect& rect) {
    return detect::roundedOutward(place.x + rect.x * scale, place.y + rect.y * scale,
                                  place.x + (rect.x + rect.width) * scale,
                                  place.y + (rect.y + rect.height) * scale);
  };
  for (const detect::Box& box : thumbnail.picture.boxes) {
    const auto [x, y, width, height] = placed(box.rect);
    std::vector<chart::Point> outline;
    for (const int corner : {0, 1, 3, 2, 0})
      outline.emplace_back(x + corner % 2 * (width - 1), y + corner / 2 * (height - 1));
    canvas.fill({x, y, width, height}, kMark, 60);
    canvas.stroke(outline, chart::kInk, 3);
    canvas.stroke(outline, kMark, 1);
  }
  constexpr int kTag = 14;
  for (const detect::Box& box : thumbnail.picture.boxes) {
    const Rect rect = placed(box.rect);
    const std::string number = std::to_string(box.number);
    // Inside the box, where it hides nothing that is still to be judged.
    canvas.fill({rect.x, rect.y, canvas.widthOf(number) + 2, kTag}, kMark);
    canvas.write(number, rect.x + 1, rect.y, 0, {0, 0, 0});
  }
}

}  // namespace

SheetLayout::SheetLayout(std::size_t pictures)
    : pages_((pictures + kPicturesPerPage - 1) / kPicturesPerPage),
      columns_(static_cast<int>(std::clamp(std::ceil(std::sqrt(pictures)), 1.0, 4.0))),
      side_(std::min(2000, 3200 / columns_)) {}

Image SheetLayout::thumbnailOf(ConstImageView picture) const {
  Image bgr = detect::eightBitBgr(picture, detect::Transparency::OnGray);
  const int longer = std::max(picture.info.width, picture.info.height);
  if (longer <= side_) return bgr;
  const auto reduced = [&](int side) {
    return std::max(1, static_cast<int>(std::lround(1.0 * side * side_ / longer)));
  };
  return imageio::scaledDown(bgr.view(), reduced(picture.info.width), reduced(picture.info.height), 1);
}

Image SheetLayout::draw(const std::vector<Thumbnail>& thumbnails, std::size_t page) const {
  int cellWidth = kLeastCellWidth;
  std::vector<int> heights((thumbnails.size() + columns_ - 1) / columns_);
  for (std::size_t i = 0; i < thumbnails.size(); ++i) {
    cellWidth = std::max(cellWidth, thumbnails[i].bgr.info().width);
    heights[i / columns_] = std::max(heights[i / columns_], thumbnails[i].bgr.info().height);
  }
  std::vector<int> tops{kLine + 2 * kGap};
  for (const int height : heights) tops.push_back(tops.back() + 2 * kLine + height + kGap);

  chart::Canvas canvas(kGap + columns_ * (cellWidth + kGap), tops.back());
  canvas.write("Page " + std::to_string(page + 1) + " of " + std::to_string(pages_) +
                   ". What has no box stays visible.",
               kGap, kGap, 0, chart::kInk, "sans bold 12px");
  for (std::size_t i = 0; i < thumbnails.size(); ++i) {
    const auto& [picture, bgr, caption] = thumbnails[i];
    const int x = kGap + static_cast<int>(i % columns_) * (cellWidth + kGap);
    const int y = tops[i / columns_];
    canvas.write(fitted(inputName(picture.path), cellWidth, canvas), x, y, 0);
    canvas.write(fitted(caption, cellWidth, canvas), x, y + kLine, 0,
                 picture.boxes.empty() ? kAlarm : chart::kInk);
    if (bgr.empty()) continue;
    canvas.paste(bgr.view(), x, y + 2 * kLine);
    drawBoxes(thumbnails[i], {x, y + 2 * kLine, bgr.info().width, bgr.info().height}, canvas);
  }
  return canvas.image();
}

}  // namespace chaoscrypt::apps::cli
