#include "options.hpp"

#include "arrays.hpp"
#include "chaoscrypt/growth.hpp"
#include "shapes.hpp"

namespace cv::chaoscrypt {
namespace {

[[noreturn]] void refuseRegionType() {
  refuseArgument(
      "the region must be a CV_8UC1 mask; a std::vector of Rect, Rect2f or RotatedRect; an N x 4 array of "
      "rectangles; or polygons.");
}

/// OpenCV asserts when it is asked for the type or size of these.
bool isListOfArrays(InputArray array) {
  return array.isUMatVector() || array.isGpuMatVector() || array.kind() == _InputArray::STD_ARRAY_MAT;
}

}  // namespace

std::optional<std::vector<engine::Rect>> rectsFrom(InputArray region) {
  if (region.empty() || isListOfArrays(region) || region.isMatVector() || region.isGpuMat() ||
      region.kind() == _InputArray::STD_VECTOR_VECTOR || region.dims() > 2 || region.depth() != CV_32S)
    return std::nullopt;
  const Mat list = region.getMat();
  const bool fourWide =
      list.channels() == 4 ? std::min(list.rows, list.cols) == 1 : list.cols == 4 || list.total() == 4;
  if (!fourWide || (list.channels() != 4 && list.channels() != 1)) return std::nullopt;
  const Mat rows = list.clone().reshape(4, static_cast<int>(list.total()) * list.channels() / 4);
  std::vector<engine::Rect> rects;
  for (const Vec4i& rect : Mat_<Vec4i>(rows)) rects.push_back({rect[0], rect[1], rect[2], rect[3]});
  return rects;
}

std::optional<engine::Region> regionFrom(InputArray region, const engine::ImageInfo& image) {
  // Polygons, of which findContours can give none.
  if (region.isMatVector() || region.kind() == _InputArray::STD_VECTOR_VECTOR) {
    if (auto shapes = regionFromShapes(region, image)) return shapes;
    refuseRegionType();
  }
  if (region.empty()) {
    // A detector that found nothing gives an empty list, or 0 x 4 numbers. Python gives Mat() for None.
    if (region.kind() != _InputArray::STD_VECTOR && region.size().width != 4) return std::nullopt;
    return engine::Region::fromRects({}, image.width, image.height);
  }
  if (isListOfArrays(region) || region.dims() > 2) refuseRegionType();
  if (const auto rects = rectsFrom(region)) return engine::regionWithin(*rects, image.width, image.height);
  if (auto shapes = regionFromShapes(region, image)) return shapes;
  if (region.channels() != 1 || CV_ELEM_SIZE(region.type()) != 1) refuseRegionType();
  if (region.size() != Size(image.width, image.height)) {
    refuseArgument(format("the mask is %dx%d, and the image %dx%d.", region.size().width,
                          region.size().height, image.width, image.height));
  }
  if (region.isGpuMat()) return engine::Region::fromMask(Source(region, false).onHost());
  const Mat mask = region.getMat();
  return engine::Region::fromMask({{mask.cols, mask.rows, {}}, mask.data, mask.step[0]});
}

EncryptParams::EncryptParams()
    : scheme(SCHEME_SEALED),
      snap(true),
      allowEmptyRegion(false),
      footerRows(0),
      rgb(false),
      threads(0),
      viaGpu(false),
      robust(false),
      robustQuality(engine::RobustOptions::kDefaultQuality) {}

void EncryptParams::attach(const String& name, const std::vector<uchar>& data) {
  attachments[name] = data;
}

DecryptParams::DecryptParams()
    : allowChaos(false), recovery(RECOVERY_REFUSE), rgb(false), threads(0), viaGpu(false) {}

Report::Report() : layersLeft(0), damaged(false), attachmentsLost(false), robust(false) {}

std::vector<String> Report::attachmentNames() const {
  std::vector<String> names;
  names.reserve(attachments.size());
  for (const auto& entry : attachments) names.push_back(entry.first);
  return names;
}

std::vector<uchar> Report::attachment(const String& name) const {
  const auto found = attachments.find(name);
  return found != attachments.end() ? found->second : std::vector<uchar>();
}

engine::EncryptOptions optionsFrom(const EncryptParams& params, InputArray region,
                                   const engine::ImageInfo& image) {
  if (params.scheme < 0 || params.scheme > UINT8_MAX ||
      !findScheme(static_cast<engine::Scheme>(params.scheme)))
    refuseArgument("the scheme must be SCHEME_SEALED or SCHEME_CHAOS.");
  engine::EncryptOptions options;
  options.region = regionFrom(region, image);
  if (options.region && params.snap) options.region = engine::grownInArray(*options.region);
  options.allowEmptyRegion = params.allowEmptyRegion;
  options.scheme = static_cast<engine::Scheme>(params.scheme);
  options.context = params.context;
  options.attachments = params.attachments;
  options.form = params.robust ? engine::Form::Robust : engine::Form::Exact;
  options.robust.quality = params.robustQuality;
  options.footerRows = params.footerRows;
  options.cpu.threads = params.threads;
  return options;
}

engine::DecryptOptions optionsFrom(const DecryptParams& params) {
  if (params.recovery < RECOVERY_REFUSE || params.recovery > RECOVERY_SHOW_UNVERIFIED) {
    refuseArgument("the recovery must be RECOVERY_REFUSE, RECOVERY_SALVAGE or RECOVERY_SHOW_UNVERIFIED.");
  }
  engine::DecryptOptions options;
  options.context = params.context;
  options.allowChaos = params.allowChaos;
  options.recovery = static_cast<engine::Recovery>(params.recovery);
  options.cpu.threads = params.threads;
  return options;
}

std::vector<Rect> rectsOf(const engine::Region& region) {
  std::vector<Rect> rects;
  for (const engine::Rect& rect : region.rects()) rects.emplace_back(rect.x, rect.y, rect.width, rect.height);
  return rects;
}

Report reportFrom(engine::DecryptReport report) {
  Report result;
  result.region = rectsOf(report.region);
  result.layersLeft = report.layersLeft;
  result.robust = report.form == engine::Form::Robust;
  result.damaged = report.damaged;
  result.attachmentsLost = report.attachmentsLost;
  result.attachments = std::move(report.attachments);
  if (report.damaged) {
    result.damage.create(report.damage.imageHeight(), report.damage.imageWidth(), CV_8UC1);
    report.damage.toMask(
        {{result.damage.cols, result.damage.rows, {}}, result.damage.data, result.damage.step[0]});
  }
  return result;
}

}  // namespace cv::chaoscrypt
