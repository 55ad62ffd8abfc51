#include "detect/sheet.hpp"

#include <algorithm>
#include <cmath>

#include "chart/canvas.hpp"
#include "detect/eight_bit.hpp"
#include "files/output_file.hpp"
#include "files/path_text.hpp"
#include "imageio/image_writer.hpp"
#include "imageio/scaling.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::cli {
namespace {

constexpr int kGap = 12;
constexpr int kLine = 18;
constexpr int kLeastCellWidth = 320;  // For the captions.
constexpr chart::Colour kMark{255, 225, 0};
constexpr chart::Colour kKept{60, 230, 110};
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

std::vector<chart::Point> edgeOf(const Rect& rect, detect::Shape shape) {
  const auto [x, y, width, height] = rect;
  std::vector<chart::Point> edge;
  if (shape == detect::Shape::Rectangle) {
    for (const int corner : {0, 1, 3, 2, 0})
      edge.emplace_back(x + corner % 2 * (width - 1), y + corner / 2 * (height - 1));
    return edge;
  }
  constexpr int kSteps = 48;
  for (int step = 0; step <= kSteps; ++step) {
    const double angle = 2 * M_PI * step / kSteps;
    edge.emplace_back(x + (width - 1) * (1 + std::cos(angle)) / 2,
                      y + (height - 1) * (1 + std::sin(angle)) / 2);
  }
  return edge;
}
void drawBoxes(const Thumbnail& thumbnail, const Rect& place, chart::Canvas& canvas) {
  const double scale = static_cast<double>(std::max(place.width, place.height)) /
                       std::max(thumbnail.picture.width, thumbnail.picture.height);
  const auto placed = [&](const Rect& rect) {
    return detect::roundedOutward(place.x + rect.x * scale, place.y + rect.y * scale,
                                  place.x + (rect.x + rect.width) * scale,
                                  place.y + (rect.y + rect.height) * scale);
  };
  for (const detect::Box& box : thumbnail.picture.boxes) {
    const std::vector<chart::Point> edge = edgeOf(placed(outlineOf(box)), box.shape);
    canvas.stroke(edge, chart::kInk, box.kept ? 4 : 2);
    canvas.stroke(edge, box.kept ? kKept : kMark, box.kept ? 2 : 1);
  }
  constexpr int kTag = 14;
  for (const detect::Box& box : thumbnail.picture.boxes) {
    const Rect rect = detect::intersection(placed(outlineOf(box)), place);
    const std::string number = std::to_string(box.number) + (box.kept ? " kept" : "");
    const int width = canvas.widthOf(number) + 2;
    // Inside the box, where it hides nothing that is still to be judged.
    const int x = rect.x + (box.shape == detect::Shape::Oval ? (rect.width - width) / 2 : 0);
    canvas.fill({x, rect.y, width, kTag}, box.kept ? kKept : kMark);
    canvas.write(number, x + 1, rect.y, 0, {0, 0, 0});
  }
}

}  // namespace

void Sheet::checkName(const std::string& path) {
  if (extensionOf(path) != ".png")
    throw Failure(Status::Usage, path + ": a sheet is a PNG. End its name in .png.");
}

Sheet::Sheet(const Arguments& arguments, const std::vector<Job>& pictures)
    : path_(arguments.text("sheet")),
      force_(arguments.has("force")),
      pages_((pictures.size() + kPicturesPerPage - 1) / kPicturesPerPage),
      columns_(static_cast<int>(std::clamp(std::ceil(std::sqrt(pictures.size())), 1.0, 4.0))),
      side_(std::min(2000, 3200 / columns_)) {
  checkName(path_);
  Inputs inputs;
  for (const std::string& path : arguments.filesRead()) inputs.add(path);
  for (const Job& job : pictures) inputs.add(job.input);
  for (std::size_t page = 0; page < pages_; ++page) {
    inputs.protect(pathOf(page));
    if (!force_) requireFree(pathOf(page));
  }
}

std::string Sheet::pathOf(std::size_t page) const {
  const std::string stem = withoutExtension(path_);
  return page == 0 ? path_ : stem + '-' + std::to_string(page + 1) + path_.substr(stem.size());
}

Thumbnail Sheet::thumbnailOf(const std::string& path, ConstImageView picture, std::vector<detect::Box> boxes,
                             const Region& hidden) const {
  const auto [width, height, format] = picture.info;
  Image bgr = detect::eightBitBgr(picture, detect::Transparency::OnGray);
  hidden.forEachRun(0, hidden.pixelCount(), [&](std::size_t x, std::size_t y, std::size_t length) {
    std::uint8_t* const run = bgr.view().at(x, y);
    for (std::size_t i = 0; i < 3 * length; ++i)
      run[i] = static_cast<std::uint8_t>((2 * run[i] + kMark[2 - i % 3]) / 3);
  });
  if (const int longer = std::max(width, height); longer > side_) {
    const auto reduced = [&](int side) {
      return std::max(1, static_cast<int>(std::lround(1.0 * side * side_ / longer)));
    };
    bgr = imageio::scaledDown(bgr.view(), reduced(width), reduced(height), 1);
  }
  return {{path, width, height, std::move(boxes)}, std::move(bgr), ""};
}

void Sheet::write(const std::vector<Thumbnail>& thumbnails, std::size_t page) const {
  OutputFile file(pathOf(page), Access::OwnerOnly, force_);
  imageio::writeImage(file, imageio::OutputFormat::Png, draw(thumbnails, page).view());
  file.commit();
}

Image Sheet::draw(const std::vector<Thumbnail>& thumbnails, std::size_t page) const {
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
                   ". What has no box, or a green one, stays visible.",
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
