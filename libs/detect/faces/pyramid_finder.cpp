// Runs YuNet over a picture at several scales, a tile at a time, and merges what it finds.
#include "detect/faces/pyramid_finder.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <mutex>
#include <opencv2/imgproc.hpp>

#include "detect/eight_bit.hpp"
#include "detect/faces/yunet.hpp"
#include "files/input_file.hpp"

namespace chaoscrypt::detect {
namespace {

// Sizes are in pixels of the model's input.
/// The longest side of a tile, which bounds the memory at about 150 MB.
constexpr int kTileSide = 1120;
/// A face up to this size lies whole in some tile. A larger one is found at the next scale.
constexpr int kTileOverlap = 96;
/// Halving ends below this, where a face that fills the picture has a size that the model knows well.
constexpr int kLastSide = 160;
/// Faces are found nearly as well at this size as at any larger one.
constexpr double kEasySide = 24;
/// Below this many pixels, a reduced picture is searched only for clear faces: a false box there is large.
constexpr std::size_t kOverviewPixels = 400000;
/// Boxes that overlap by more are of one face.
constexpr double kSameFace = 0.3;

/// One side of a tile, and the part of it that answers for the faces whose centres lie there.
struct Stretch {
  cv::Range seen;
  float from;
  float to;
};

/// Stretches of one length, so that the model keeps its memory.
std::vector<Stretch> divide(int length, double zoom) {
  const double overlap = kTileOverlap / zoom;
  const int count = std::max(1, cvCeil((length - overlap) / (kTileSide / zoom - overlap)));
  const int side = std::min(length, cvCeil((length + (count - 1) * overlap) / count));
  std::vector<Stretch> stretches{{{0, side}, -INFINITY, INFINITY}};
  for (int i = 1; i < count; ++i) {
    const int start = static_cast<int>(std::int64_t{length - side} * i / (count - 1));
    // Each reaches past the middle, as two tiles place the centre of one face a little differently.
    const float middle = static_cast<float>(start + stretches.back().seen.end) / 2;
    const auto slack = static_cast<float>(overlap / 8);
    stretches.back().to = middle + slack;
    stretches.push_back({{start, start + side}, middle - slack, INFINITY});
  }
  return stretches;
}

cv::Point2f centreOf(const cv::Rect2f& rect) {
  return (rect.tl() + rect.br()) / 2;
}

/// From a picture of size `from` to the same one at size `to`.
cv::Rect2f rescaled(const cv::Rect2f& rect, cv::Size2f from, cv::Size2f to) {
  const float x = to.width / from.width;
  const float y = to.height / from.height;
  return {rect.x * x, rect.y * y, rect.width * x, rect.height * y};
}

cv::Mat resized(const cv::Mat& picture, double scale) {
  if (scale == 1) return picture;
  cv::Mat result;
  cv::resize(picture, result, {cvCeil(picture.cols * scale), cvCeil(picture.rows * scale)}, 0, 0,
             scale < 1 ? cv::INTER_AREA : cv::INTER_LINEAR);
  return result;
}

/// The candidates in `picture`, in its own pixels, when it is shown to the model `zoom` times as large.
std::vector<Candidate> search(YuNet& net, const cv::Mat& picture, double zoom, double threshold) {
  std::vector<Candidate> found;
  for (const Stretch& rows : divide(picture.rows, zoom)) {
    for (const Stretch& columns : divide(picture.cols, zoom)) {
      const cv::Mat tile = picture(rows.seen, columns.seen);
      const cv::Mat input = resized(tile, zoom);
      const cv::Point2f corner = cv::Point(columns.seen.start, rows.seen.start);
      for (Candidate candidate : net.run(input, static_cast<float>(threshold))) {
        candidate.rect = rescaled(candidate.rect, input.size(), tile.size()) + corner;
        const cv::Point2f centre = centreOf(candidate.rect);
        if (centre.x >= columns.from && centre.x < columns.to && centre.y >= rows.from && centre.y < rows.to)
          found.push_back(candidate);
      }
    }
  }
  return found;
}

std::vector<Candidate> searchAllScales(YuNet& net, const cv::Mat& picture, const FaceSettings& settings) {
  const double first = std::min(settings.maxScale, kEasySide / std::max(settings.minSide, 1));
  std::vector<Candidate> found;
  if (first > 1) found = search(net, picture, first, settings.threshold);
  double threshold = settings.threshold;
  for (cv::Mat level = resized(picture, std::min(first, 1.0));;) {
    for (const auto& [rect, score] : search(net, level, 1, threshold))
      found.push_back({rescaled(rect, level.size(), picture.size()), score});
    if (std::min(level.cols, level.rows) < kLastSide) return found;
    level = resized(level, 0.5);
    if (level.total() < kOverviewPixels)
      threshold = std::min(1.5 * settings.threshold, std::max(0.6, settings.threshold));
  }
}

/// The best box of each face, with its margin.
std::vector<Box> merged(std::vector<Candidate> candidates, const Rect& whole, const FaceSettings& settings) {
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return a.score > b.score; });
  std::vector<Box> faces;
  for (const auto& [box, score] : candidates) {
    if (box.empty() || std::max(box.width, box.height) < static_cast<float>(settings.minSide)) continue;
    const Rect rect = roundedOutward(box.x, box.y, box.br().x, box.br().y);
    const auto isSame = [&](const Box& face) { return overlapOf(face.rect, rect) > kSameFace; };
    if (intersection(rect, whole).width > 0 && std::none_of(faces.begin(), faces.end(), isSame))
      faces.push_back({rect, "face", score});
  }
  for (Box& face : faces) face.rect = intersection(withMargin(face.rect, settings.margin), whole);
  return faces;
}

void check(const FaceSettings& settings) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw Error(ErrorCode::BadArgument, message);
  };
  require(settings.threshold >= 0.05 && settings.threshold <= 1, "the threshold must be from 0.05 to 1.");
  require(settings.margin >= 0 && settings.margin <= 4, "the margin must be from 0 to 4.");
  require(settings.minSide >= 0, "the least size of a face cannot be negative.");
  require(settings.maxScale >= 1.0 / 64 && settings.maxScale <= 2, "the scale must be from 1/64 to 2.");
}

class PyramidFinder : public FaceFinder {
 public:
  explicit PyramidFinder(const InputFile& file) : model_(file.bytesAt(0, kMostModelBytes)) {
    try {
      idle_.emplace_back(model_).run(cv::Mat::zeros(YuNet::kStep, YuNet::kStep, CV_8UC3), 1);
    } catch (const cv::Exception& error) {
      if (error.code == cv::Error::StsNoMem) throw std::bad_alloc();
      throw FileError(file.name(), "is not a YuNet model of 2023 that this OpenCV can run.");
    }
  }

  std::vector<Box> find(ConstImageView picture, const FaceSettings& settings) const override try {
    check(settings);
    Image bgr = eightBitBgr(picture, Transparency::Ignored);
    const cv::Mat pixels(picture.info.height, picture.info.width, CV_8UC3, bgr.view().data);
    std::list<YuNet> borrowed = borrow();
    std::vector<Candidate> found = searchAllScales(borrowed.front(), pixels, settings);
    giveBack(borrowed);
    return merged(std::move(found), {0, 0, pixels.cols, pixels.rows}, settings);
  } catch (const cv::Exception& error) {
    if (error.code == cv::Error::StsNoMem) throw std::bad_alloc();
    throw Error(ErrorCode::System, "OpenCV failed while it looked for faces: " + error.err + ".");
  }

 private:
  static constexpr std::uint64_t kMostModelBytes = 64 << 20;

  /// A list of one, which no other thread is using.
  std::list<YuNet> borrow() const {
    std::list<YuNet> one;
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) idle_.emplace_back(model_);
    one.splice(one.begin(), idle_, idle_.begin());
    return one;
  }

  void giveBack(std::list<YuNet>& one) const {
    const std::lock_guard lock(mutex_);
    idle_.splice(idle_.begin(), one);
  }

  Bytes model_;
  mutable std::mutex mutex_;
  mutable std::list<YuNet> idle_;
};

}  // namespace

void chaoscryptOpenFaceFinder(const std::string& modelPath, std::unique_ptr<FaceFinder>& finder) {
  finder = std::make_unique<PyramidFinder>(InputFile(modelPath));
}

}  // namespace chaoscrypt::detect
