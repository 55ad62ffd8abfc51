// Decides at which scales and places the model looks, and merges what it finds.
//
// A pass over the whole picture at twice its size would take three quarters of the time. But the faces that
// only it finds leave a faint score at the picture's own size, so only such places are enlarged.
#include "detect/faces/pyramid_finder.hpp"

#include <algorithm>

#include "detect/eight_bit.hpp"
#include "detect/faces/passes.hpp"
#include "detect/pool.hpp"
#include "files/input_file.hpp"

namespace chaoscrypt::detect {
namespace {

// Sizes are in pixels of the model's input.
/// Halving ends below this, where a face that fills the picture has a size that the model knows well.
constexpr int kLastSide = 160;
/// Faces are found nearly as well at this size as at any larger one.
constexpr double kEasySide = 24;
/// Below this many pixels, a reduced picture is searched only for clear faces: a false box there is large.
constexpr std::size_t kOverviewPixels = 400000;
/// Boxes that overlap by more are of one face.
constexpr double kSameFace = 0.3;

/// A place that is worth a second look: its least score, and the sizes of box for which that look helps.
struct Doubt {
  float score;
  float leastSide;
  float mostSide;
};
constexpr Doubt kTooSmall{0.04F, 0, 100};
constexpr Doubt kTilted{0.1F, 20, 80};

void sortByScore(std::vector<Candidate>& candidates) {
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return a.score > b.score; });
}

/// The search of one picture.
class Search {
 public:
  Search(YuNet& net, const cv::Mat& picture, const FindSettings& settings)
      : net_(net), size_(picture.size()), threshold_(static_cast<float>(settings.threshold)) {
    const double scale = std::min(settings.maxScale, kEasySide / std::max(settings.minSide, 1));
    std::vector<cv::Mat> levels{resized(picture, std::min(scale, 1.0))};
    while (std::min(levels.back().cols, levels.back().rows) >= kLastSide)
      levels.push_back(resized(levels.back(), 0.5));
    // The large faces come first, so that nothing inside them is looked at twice.
    for (; levels.size() > 1; levels.pop_back())
      searchLevel(levels.back(), levels.back().total() < kOverviewPixels ? strictThreshold() : threshold_, 1);
    searchLevel(levels.back(), threshold_, scale);
  }

  std::vector<Candidate> found;  ///< In the picture's pixels.

 private:
  /// For the passes that give a false box another chance.
  float strictThreshold() const { return std::max(threshold_, std::min(1.5F * threshold_, 0.75F)); }

  void keep(const std::vector<Candidate>& candidates, cv::Size level, float threshold) {
    for (const auto& [rect, score] : candidates) {
      if (score >= threshold) found.push_back({rescaled(rect, level, size_), score});
    }
  }

  /// Of candidates in the order of their scores, one for each place where no face has been found.
  std::vector<Candidate> doubtful(const std::vector<Candidate>& candidates, cv::Size level,
                                  const Doubt& doubt) const {
    cv::Mat1b settled(level, 0);
    const cv::Rect whole({}, level);
    for (const Candidate& face : found) settled(cv::Rect(rescaled(face.rect, size_, level)) & whole) = 1;
    std::vector<Candidate> places;
    for (const auto& [rect, score] : candidates) {
      const cv::Point centre = centreOf(rect);
      if (score < doubt.score || sideOf(rect) < doubt.leastSide || sideOf(rect) > doubt.mostSide ||
          !whole.contains(centre) || settled(centre) != 0)
        continue;
      places.push_back({rect, score});
      settled(cv::Rect(rect) & whole) = 1;
    }
    return places;
  }

  void searchLevel(const cv::Mat& level, float threshold, double zoom) {
    std::vector<Candidate> candidates = searchAll(net_, level, 1, kTooSmall.score);
    sortByScore(candidates);
    keep(candidates, level.size(), threshold);
    if (zoom > 1) {
      keep(searchAround(net_, level, doubtful(candidates, level.size(), kTooSmall), zoom, threshold),
           level.size(), 0);
    }
    keep(searchTilted(net_, level, doubtful(candidates, level.size(), kTilted), std::max(0.75F, threshold_)),
         level.size(), 0);
  }

  YuNet& net_;
  cv::Size size_;
  float threshold_;
};

/// The best box of each face, with its margin.
std::vector<Box> merged(std::vector<Candidate> candidates, const Rect& whole, const FindSettings& settings) {
  sortByScore(candidates);
  std::vector<Rect> taken;
  std::vector<Box> faces;
  for (const Candidate& candidate : candidates) {
    const cv::Rect2d box = candidate.rect;
    if (box.empty() || sideOf(box) < static_cast<float>(settings.minSide)) continue;
    const auto grown = [&](double margin) {
      const cv::Point2d by = cv::Point2d(box.size()) * margin;
      return intersection(roundedOutward(box.x - by.x, box.y - by.y, box.br().x + by.x, box.br().y + by.y),
                          whole);
    };
    const Rect rect = grown(0);
    const auto isSame = [&](const Rect& other) { return overlapOf(other, rect) > kSameFace; };
    if (rect.width == 0) continue;
    const std::size_t same = std::find_if(taken.begin(), taken.end(), isSame) - taken.begin();
    if (same == taken.size()) {
      taken.push_back(rect);
      faces.push_back({grown(settings.margin), "face", candidate.score, 0, true});
    } else if (candidate.score > 0.8 * *faces[same].score &&
               overlapOf(intersection(rect, withMargin(taken[same], 0.25)), rect) < 0.9) {
      // Nearly as good, and beyond the usual margin: the best box is of a face that a tile has cut, or of a
      // neighbour.
      faces[same].rect = hull(faces[same].rect, grown(settings.margin));
    }
  }
  return faces;
}

void check(const FindSettings& settings) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw Error(ErrorCode::BadArgument, message);
  };
  require(settings.threshold >= 0.05 && settings.threshold <= 1, "the threshold must be from 0.05 to 1.");
  require(settings.margin >= 0 && settings.margin <= 4, "the margin must be from 0 to 4.");
  require(settings.minSide >= 0, "the least size of a face cannot be negative.");
  require(settings.maxScale >= 1.0 / 64 && settings.maxScale <= 2, "the scale must be from 1/64 to 2.");
}

class PyramidFinder : public Finder {
 public:
  explicit PyramidFinder(const InputFile& file)
      : nets_([model = file.bytesAt(0, kMostModelBytes)] { return std::make_unique<YuNet>(model); }) {
    try {
      nets_.with([](YuNet& net) { return net.run(cv::Mat::zeros(1, 1, CV_8UC3), 1); });
    } catch (const cv::Exception& error) {
      if (error.code == cv::Error::StsNoMem) throw std::bad_alloc();
      throw FileError(file.name(), "is not a YuNet model of 2023 that this OpenCV can run.");
    }
  }

  std::vector<Box> find(ConstImageView picture, const FindSettings& settings) const override try {
    check(settings);
    Image bgr = eightBitBgr(picture, Transparency::Ignored);
    const cv::Mat pixels(picture.info.height, picture.info.width, CV_8UC3, bgr.view().data);
    return merged(nets_.with([&](YuNet& net) { return Search(net, pixels, settings).found; }),
                  {0, 0, pixels.cols, pixels.rows}, settings);
  } catch (const cv::Exception& error) {
    if (error.code == cv::Error::StsNoMem) throw std::bad_alloc();
    throw Error(ErrorCode::System, "OpenCV failed while it looked for faces: " + error.err + ".");
  }

 private:
  static constexpr std::uint64_t kMostModelBytes = 64 << 20;

  Pool<YuNet> nets_;
};

}  // namespace

void chaoscryptOpenFaceFinder(const std::string& modelPath, std::unique_ptr<Finder>& finder) {
  finder = std::make_unique<PyramidFinder>(InputFile(modelPath));
}

}  // namespace chaoscrypt::detect
