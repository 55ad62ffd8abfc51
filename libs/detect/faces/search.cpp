// Decides at which scales and places the network looks, and merges what it finds.
//
// A pass over the whole picture at twice its size would take three quarters of the time, and one for each
// right angle as long again. But the faces that only such passes find leave a faint score in the plain one,
// so only those places are enlarged and turned.
#include "detect/faces/search.hpp"

#include <functional>
#include <tuple>

#include "chaoscrypt/error.hpp"
#include "detect/faces/rect_index.hpp"
#include "detect/faces/views.hpp"

namespace chaoscrypt::detect {
namespace {

// Sizes are in pixels of the network's input.
/// Halving ends below this, where a face that fills the picture has a size that the network knows well.
constexpr int kLastSide = 160;
/// Faces are found nearly as well at this size as at any larger one.
constexpr double kEasySide = 24;
/// Below this many pixels, a reduced picture is searched only for clear faces: a false box there is large.
constexpr double kOverviewPixels = 400000;
/// A box beyond this size is often false. If it is not, the next scale shows the face better.
constexpr double kLargeSide = 192;
/// The enlarged windows may cost this many passes over the picture.
constexpr double kWindowBudget = 1.5;
/// What is shown on each side of a seam. A larger face is found at the next scale.
constexpr int kSeamReach = 64;
/// Boxes that overlap by more are of one face.
constexpr double kSameFace = 0.3;
/// The least scores in the looks that few faces need, where most boxes of a lower score are false.
constexpr float kLiftedScore = 0.65F;
constexpr float kTiltedScore = 0.75F;
constexpr float kTurnedScore = 0.8F;
/// Lifts deep shadows, and leaves white as it is.
constexpr float kLiftingGamma = 0.5F;

/// A place that is worth a second look: its least score, and the sizes of box for which that look helps.
struct Doubt {
  float score;
  float leastSide;
  float mostSide;
};
constexpr Doubt kTooSmall{0.04F, 0, 100};
constexpr Doubt kAskew{0.1F, 20, 80};

/// The order is the same whichever thread or back end was first.
void sortByScore(std::vector<Candidate>& candidates) {
  std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
    return std::tie(b.score, a.centre.y, a.centre.x) < std::tie(a.score, b.centre.y, b.centre.x);
  });
}

/// The search of one picture. Candidates are in its pixels.
class Search {
 public:
  Search(Pyramid& pyramid, const Rect& whole, const FindSettings& settings)
      : pyramid_(pyramid),
        whole_(whole),
        threshold_(static_cast<float>(settings.threshold.value_or(kFaceThreshold))),
        zoom_(firstScale(settings)) {
    std::vector<Level> levels = levelsFor(0);
    lookAt(levels);
    lookIntoShadows(levels);
    lookAcrossSeam(levels);
    run();
    lookCloser(levels);
    lookTurned(levels);
    run();
    if (turns_ == 0) return;
    // The whole picture is turned, it seems, and not all of its faces have left a score.
    levels = levelsFor(turns_);
    lookAt(levels);
    run();
    lookCloser(levels);
    run();
  }

  std::vector<Candidate> found;

 private:
  /// A pass over the whole picture.
  struct Level {
    double scale;
    int turns;
    float threshold;
    std::vector<Candidate> candidates;  ///< In the order of their scores.
  };
  using Taker = std::function<void(std::vector<Candidate>&)>;

  bool isOverview(double scale) const {
    return scale * scale * whole_.width * whole_.height < kOverviewPixels;
  }
  float strictThreshold() const { return std::max(threshold_, std::min(1.5F * threshold_, 0.75F)); }

  /// From fine to coarse.
  std::vector<Level> levelsFor(int turns) const {
    double scale = std::min(zoom_, 1.0);
    std::vector<Level> levels{{scale, turns, threshold_, {}}};
    while (std::ceil(std::min(whole_.width, whole_.height) * scale) >= kLastSide) {
      scale /= 2;
      levels.push_back({scale, turns, isOverview(scale) ? strictThreshold() : threshold_, {}});
    }
    return levels;
  }

  /// The next run() shows the view to the network.
  void look(View view, float leastScore, Taker take) {
    view.leastScore = leastScore;
    views_.push_back(view);
    takers_.push_back(std::move(take));
  }

  void run() {
    if (views_.empty()) return;
    std::vector<std::vector<Candidate>> results = pyramid_.run(views_);
    for (std::size_t i = 0; i < views_.size(); ++i) {
      std::vector<Candidate>& candidates = results[i];
      const auto isWild = [&](const Candidate& candidate) { return !isPossible(candidate, views_[i]); };
      candidates.erase(std::remove_if(candidates.begin(), candidates.end(), isWild), candidates.end());
      moveIntoPicture(candidates, views_[i]);
      sortByScore(candidates);
      takers_[i](candidates);
    }
    views_.clear();
    takers_.clear();
  }

  /// Other weights than the usual ones can give any number.
  static bool isPossible(const Candidate& candidate, const View& view) {
    constexpr int kLargest = 4096;
    return candidate.width > 1 && candidate.width < kLargest && candidate.height > 1 &&
           candidate.height < kLargest &&
           contains(grown({0, 0, view.width, view.height}, kLargest), candidate.centre);
  }

  /// Keeps the faces of this score, and no lower than the threshold, whose centres lie in `area`.
  void lookFor(const View& view, float leastScore, const Rect& area) {
    look(view, std::max(leastScore, threshold_), [this, area](const std::vector<Candidate>& candidates) {
      for (const Candidate& candidate : candidates) {
        if (contains(area, candidate.centre)) found.push_back(candidate);
      }
    });
  }

  void lookAt(std::vector<Level>& levels) {
    for (Level& level : levels) {
      look(viewOf(whole_, level.scale, level.turns), kTooSmall.score, [this, &level](auto& candidates) {
        for (const Candidate& candidate : candidates) {
          const bool canWait = sideOf(candidate) * level.scale > kLargeSide && !isOverview(level.scale / 2);
          if (candidate.score >= (canWait ? strictThreshold() : level.threshold)) found.push_back(candidate);
        }
        level.candidates = std::move(candidates);
      });
    }
  }

  static View lifted(View view) {
    view.gamma = kLiftingGamma;
    return view;
  }

  /// The finest level would nearly double the time, so there only doubtful places are lifted.
  void lookIntoShadows(const std::vector<Level>& levels) {
    for (std::size_t i = 1; i < levels.size(); ++i)
      lookFor(lifted(viewOf(whole_, levels[i].scale, 0)), kLiftedScore, whole_);
  }

  /// A picture as wide as a panorama may go all the way round, and have a part of one face at each end.
  void lookAcrossSeam(const std::vector<Level>& levels) {
    if (whole_.width < 1.98 * whole_.height) return;
    const auto lookAtScale = [&](double scale, float threshold) {
      const int reach = std::min(static_cast<int>(kSeamReach / scale), whole_.width / 2);
      View view = viewOf({whole_.width - reach, 0, 2 * reach, whole_.height}, scale, 0);
      view.wraps = true;
      look(view, threshold, [this](const std::vector<Candidate>& candidates) {
        const auto seam = static_cast<float>(whole_.width);
        for (Candidate candidate : candidates) {
          if (std::abs(candidate.centre.x - seam) >= candidate.width / 2) continue;
          found.push_back(candidate);
          candidate.centre.x -= seam;
          found.push_back(candidate);
        }
      });
    };
    if (zoom_ > 1) lookAtScale(zoom_, threshold_);
    for (const Level& level : levels) lookAtScale(level.scale, level.threshold);
  }

  /// The faces so far that have this score.
  RectIndex settled(float leastScore) const {
    RectIndex index(whole_);
    for (const Candidate& face : found) {
      const Rect rect = rectOf(face);
      if (face.score >= leastScore &&
          !index.find(rect, [&](const Rect& other) { return overlapOf(other, rect) > 0.8; }))
        index.add(rect);
    }
    return index;
  }

  /// One candidate for each place that is not `taken`, which it then is.
  std::vector<Candidate> doubtful(const Level& level, const Doubt& doubt, RectIndex& taken) const {
    std::vector<Candidate> places;
    for (const Candidate& candidate : level.candidates) {
      if (candidate.score < doubt.score) break;
      const double side = sideOf(candidate) * level.scale;
      const Rect centre{static_cast<int>(candidate.centre.x), static_cast<int>(candidate.centre.y), 1, 1};
      if (side < doubt.leastSide || side > doubt.mostSide || !contains(whole_, candidate.centre) ||
          taken.find(centre, [](const Rect&) { return true; }))
        continue;
      places.push_back(candidate);
      taken.add(rectOf(candidate));
    }
    return places;
  }

  void lookCloser(const std::vector<Level>& levels) {
    const RectIndex faces = settled(0);
    const int turns = levels.front().turns;
    if (zoom_ > 1) {
      RectIndex taken = faces;
      const double budget = kWindowBudget * whole_.width * whole_.height;
      for (const Rect& window : windowsAround(doubtful(levels.front(), kTooSmall, taken), zoom_, budget)) {
        // What the window's edge cuts is a part of something else.
        lookFor(viewOf(intersection(window, whole_), zoom_, turns), threshold_, grown(window, -kContext / 3));
      }
    }
    for (const Level& level : levels) {
      RectIndex taken = faces;
      for (const Candidate& place : doubtful(level, kAskew, taken)) {
        // The network knows faces that lean by up to about 45 degrees.
        for (const int degrees : {-40, 40})
          lookFor(patchOf(place, 90 * turns + degrees), kTiltedScore, rectOf(place));
        if (&level == &levels.front())
          lookFor(lifted(patchOf(place, 90 * turns)), kLiftedScore, rectOf(place));
      }
    }
  }

  /// Also where there is a box already, as a turned face often gets a weak one that misses a part of it.
  void lookTurned(const std::vector<Level>& levels) {
    // A picture with clearer upright faces is upright. But a face upside down can score well as it is.
    for (const Candidate& face : found) scoreOfTurn_ = std::max(scoreOfTurn_, face.score - 0.03F);
    const RectIndex faces = settled(kTiltedScore);
    for (const Level& level : levels) {
      RectIndex taken = faces;
      for (const Candidate& place : doubtful(level, kAskew, taken)) {
        for (const int turns : {1, 2, 3}) {
          look(patchOf(place, 90 * turns), std::max(kTurnedScore, threshold_),
               [this, turns, area = rectOf(place)](const std::vector<Candidate>& candidates) {
                 for (const Candidate& candidate : candidates) {
                   if (!contains(area, candidate.centre)) continue;
                   found.push_back(candidate);
                   if (candidate.score > scoreOfTurn_)
                     std::tie(scoreOfTurn_, turns_) = std::pair(candidate.score, turns);
                 }
               });
        }
      }
    }
  }

  Pyramid& pyramid_;
  Rect whole_;
  float threshold_;
  double zoom_;
  std::vector<View> views_;
  std::vector<Taker> takers_;
  int turns_ = 0;  ///< The right angles by which the clearest faces are turned.
  float scoreOfTurn_ = 0;
};

/// The best box of each face, with its margin.
std::vector<Box> merged(std::vector<Candidate> candidates, const Rect& whole, const FindSettings& settings) {
  sortByScore(candidates);
  RectIndex taken(whole);
  std::vector<Box> faces;
  for (const Candidate& candidate : candidates) {
    const Rect rect = intersection(rectOf(candidate), whole);
    if (rect.width == 0 || sideOf(candidate) < static_cast<float>(settings.minSide)) continue;
    const Rect covered = rectOf(candidate);
    const auto same = taken.find(rect, [&](const Rect& other) { return overlapOf(other, rect) > kSameFace; });
    if (!same) {
      taken.add(rect);
      faces.push_back(
          {covered, "face", candidate.score, 0, settings.margin.value_or(kFaceMargin), Shape::Oval});
    } else if (candidate.score > 0.8 * *faces[*same].score &&
               overlapOf(intersection(rect, withMargin(taken[*same], 0.25)), rect) < 0.9) {
      // Nearly as good, and beyond the usual margin: the best box is of a part of the face, or of a
      // neighbour.
      faces[*same].rect = hull(faces[*same].rect, covered);
    }
  }
  return faces;
}

void check(const FindSettings& settings) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw Error(ErrorCode::BadArgument, message);
  };
  const double threshold = settings.threshold.value_or(1);
  const double margin = settings.margin.value_or(0);
  require(threshold >= 0.05 && threshold <= 1, "the threshold must be from 0.05 to 1.");
  require(margin >= 0 && margin <= kMostMargin, "the margin must be from 0 to 4.");
  require(settings.minSide >= 0, "the least size of a face cannot be negative.");
  require(settings.maxScale >= 1.0 / 64 && settings.maxScale <= 2, "the scale must be from 1/64 to 2.");
}

}  // namespace

double firstScale(const FindSettings& settings) {
  return std::min(settings.maxScale, kEasySide / std::max(settings.minSide, 1));
}

std::vector<Box> searchFaces(Pyramid& pyramid, int width, int height, const FindSettings& settings) {
  check(settings);
  const Rect whole{0, 0, width, height};
  return merged(Search(pyramid, whole, settings).found, whole, settings);
}

}  // namespace chaoscrypt::detect
