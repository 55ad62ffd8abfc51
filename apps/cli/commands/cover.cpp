#include "commands/cover.hpp"

#include <algorithm>

#include "chaoscrypt/region_text.hpp"
#include "commands/reading.hpp"
#include "imageio/orientation.hpp"
#include "shell/console.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::apps::cli {
namespace {

/// The pixels that have a byte set among those from `first` to `end - 1`.
Region whereSet(ConstImageView mask, std::size_t first, std::size_t end) {
  Image gray({mask.info.width, mask.info.height, {}});
  const std::size_t pixelBytes = mask.info.format.pixelBytes();
  for (int y = 0; y < mask.info.height; ++y) {
    const std::uint8_t* pixel = mask.row(y);
    for (int x = 0; x < mask.info.width; ++x, pixel += pixelBytes)
      gray.view().row(y)[x] =
          std::any_of(pixel + first, pixel + end, [](std::uint8_t byte) { return byte != 0; }) ? 1 : 0;
  }
  return Region::fromMask(gray.view());
}

/// Black marks on a lighter ground, which can mean "hide these" as well as "hide all else".
bool looksInverted(const Region& light) {
  const int width = light.imageWidth();
  const int height = light.imageHeight();
  const Region inner =
      Region::fromRects({{1, 1, std::max(0, width - 2), std::max(0, height - 2)}}, width, height);
  const std::uint64_t lightEdge = light.united(inner).pixelCount() - inner.pixelCount();
  return !light.isWhole() && light.pixelCount() > light.inverted().pixelCount() &&
         lightEdge > inner.inverted().pixelCount() / 2;
}

Region regionOfMask(ConstImageView mask, const std::string& hides) {
  const PixelFormat format = mask.info.format;
  if (format.layout == Layout::Cmyk)
    throw Error(ErrorCode::BadArgument, "a mask cannot be CMYK. Save it as a gray PNG.");
  const std::size_t colourBytes = format.colours() * format.sampleBytes();
  if (format.hasAlpha()) {
    // On a transparent layer, paint of any colour is what was meant.
    Region painted = whereSet(mask, colourBytes, format.pixelBytes());
    if (!painted.isWhole()) return painted;
  }
  if (hides == "dark") {
    if (format.sample != Sample::U8 && format.sample != Sample::U16)
      throw Error(ErrorCode::BadArgument, "--mask-hides dark takes a mask of 8 or 16 bits.");
    Image negative = Image::copyOf(mask);
    std::uint8_t* const bytes = negative.view().data;
    std::transform(bytes, bytes + mask.info.rowBytes() * mask.info.height, bytes,
                   [](std::uint8_t byte) { return ~byte; });
    return whereSet(negative.view(), 0, colourBytes);
  }
  Region light = whereSet(mask, 0, colourBytes);
  if (hides.empty() && looksInverted(light)) {
    throw Error(ErrorCode::BadArgument,
                "the mask is ambiguous: it has black marks on a light ground. Give --mask-hides dark to hide "
                "the marks, or --mask-hides light to hide all else.");
  }
  return light;
}

std::string shareText(const Region& region) {
  const std::uint64_t all = ImageInfo{region.imageWidth(), region.imageHeight(), {}}.pixels();
  const std::uint64_t tenths = region.pixelCount() * 1000 / all;
  return tenths == 0 ? "less than 0.1%"
                     : std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + "%";
}

}  // namespace

Options Cover::options() {
  const Options given{
      {"region", "X,Y,W,H",
       "Hide only this rectangle of the picture as it is displayed. Also WxH+X+Y. In a lossy file it "
       "grows to whole blocks, whose visible rest would give it away.",
       'r', true},
      {"mask", "FILE",
       "Hide what is not black in this image of the same size, or all paint on a transparent one, grown "
       "to a 16-pixel grid so that its outline spells nothing."},
      {"mask-hides", "light|dark",
       "What is not black, or what is not white. A mask of black marks on white needs it."},
      {"exact-mask", nullptr, "Do not grow the mask. Anyone can see its outline."},
      {"exact-regions", nullptr,
       "Grow no rectangle, box or mask. In a lossy file, what they cut can be read."}};
  return joined(
      {given,
       Search::options(),
       {{"if-none", "fail|pass|whole",
         "For a picture in which nothing is found: write nothing and fail, which is the default; pass it "
         "through in clear; or hide all of it."}}});
}

Cover::Cover(const Arguments& arguments, const std::vector<Job>& jobs)
    : exactRects_(arguments.has("exact-regions")),
      exactMask_(exactRects_ || arguments.has("exact-mask")),
      ifNone_(arguments.text("if-none") == "pass"    ? IfNone::Pass
              : arguments.text("if-none") == "whole" ? IfNone::Whole
                                                     : IfNone::Fail),
      search_(arguments, jobs) {
  arguments.allowOnly(search_.isAsked(), {"if-none"}, "--faces, --text or --regions");
  arguments.depend("exact-mask", "mask");
  arguments.depend("mask-hides", "mask");
  for (const std::string& text : arguments.texts("region"))
    rects_.push_back(about("--region " + text, [&] { return parseRect(text); }));
  if (!arguments.has("mask")) return;
  const InputFile file(arguments.text("mask"));
  mask_ = about(file.name(), [&] {
    return regionOfMask(imageio::readPicture(file, readOptionsFrom(arguments)).image.view(),
                        arguments.text("mask-hides"));
  });
  if (mask_->empty()) {
    throw Failure(Status::Usage,
                  file.name() + ": the mask is " +
                      (arguments.text("mask-hides") == "dark" ? "all white" : "all black or transparent") +
                      ", so nothing would be hidden.");
  }
  say(file.name() + ": covers " + shareText(exactMask_ ? *mask_ : mask_->snapped()) + " of the picture.");
}

Region Cover::regionFor(const std::string& path, const imageio::Picture& picture) const {
  const auto& [width, height, format] = picture.image.info();
  if (rects_.empty() && !mask_ && !search_.isAsked()) return Region::whole(width, height);
  Region region = given(picture);
  if (!search_.isAsked()) return region;
  // A forgotten entry may be hidden, but never passed through.
  if (ifNone_ == IfNone::Whole && search_.lacksEntry(path))
    return withNothingFound(inputName(path), "it has no entry in the box file", std::move(region));
  const std::vector<detect::Box> boxes = search_.boxesFor(path, picture);
  if (boxes.empty()) return withNothingFound(inputName(path), search_.summaryOf(boxes), std::move(region));
  say(inputName(path) + ": " + search_.summaryOf(boxes) + ".");
  std::vector<Rect> rects;
  rects.reserve(boxes.size());
  for (const detect::Box& box : boxes) rects.push_back(box.rect);
  return region.united(Region::Builder::unite(std::move(rects), width, height)
                           .grownTo(exactRects_ ? BlockGrid() : picture.grid));
}

Region Cover::withNothingFound(const std::string& name, const std::string& cause, Region given) const {
  switch (ifNone_) {
    case IfNone::Fail:
      break;
    case IfNone::Pass:
      say(name + ": " + cause +
          (given.empty() ? ", so nothing in it is hidden." : ", so only the given region is hidden."));
      return given;
    case IfNone::Whole:
      say(name + ": " + cause + ", so all of it is hidden.");
      return Region::whole(given.imageWidth(), given.imageHeight());
  }
  throw FileError(name,
                  cause + ", so it is not written. Look at it, then give --if-none pass or --if-none whole.");
}

Region Cover::given(const imageio::Picture& picture) const {
  const int width = picture.image.info().width;
  const int height = picture.image.info().height;
  // One mistyped rectangle among good ones would leave its face in the clear.
  for (const Rect& rect : rects_) {
    if (!Region::fromRects({rect}, width, height).empty()) continue;
    throw Error(ErrorCode::BadArgument, "the region " + rectText(rect) +
                                            " lies outside the picture, which is " +
                                            sidesText(width, height) + " as displayed.");
  }
  Region region = Region::fromRects(rects_, width, height).grownTo(exactRects_ ? BlockGrid() : picture.grid);
  if (!mask_) return region;
  if (mask_->imageWidth() != width || mask_->imageHeight() != height) {
    throw Error(ErrorCode::BadArgument,
                "the mask is " + sidesText(mask_->imageWidth(), mask_->imageHeight()) +
                    ", and the picture is " + sidesText(width, height) + " as displayed.");
  }
  return region.united(exactMask_ ? *mask_ : mask_->grownTo(coarsened(picture.grid)));
}

std::string Cover::warningFor(const imageio::Picture& picture) const {
  if (imageio::xmpAsksForTurn(picture.metadata)) {
    return "only its XMP asks for a turn, which few viewers heed. The regions are taken as in the unturned "
           "picture; look at the result.";
  }
  if (!picture.grid.isPixels() && (mask_ ? exactMask_ : exactRects_))
    return "is lossy, and the visible rest of the blocks that an exact region cuts can give it away.";
  if (picture.predicted) {
    return "in this format every block depends on others, so faint traces of what is covered remain in the "
           "visible part. Where that matters, hide the whole picture.";
  }
  return "";
}

std::string Cover::identity() const {
  std::string text = {exactRects_ ? 'r' : '-', exactMask_ ? 'm' : '-'};
  for (const Rect& rect : rects_) text += ' ' + rectText(rect);
  for (const Rect& rect : mask_ ? mask_->rects() : std::vector<Rect>()) text += ';' + rectText(rect);
  return search_.isAsked() ? text + '\n' + std::to_string(static_cast<int>(ifNone_)) + search_.identity()
                           : text;
}

}  // namespace chaoscrypt::apps::cli
