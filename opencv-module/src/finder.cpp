// Finder, on libs/detect.
#include "opencv2/chaoscrypt/finder.hpp"

#include "arrays.hpp"
#include "detect/sought.hpp"

namespace cv::chaoscrypt {
namespace {

engine::detect::Sought engineSought(const Sought& given) {
  engine::detect::Sought sought;
  sought.faces = given.faces;
  sought.plates = given.plates;
  sought.people = given.people;
  sought.anyText = given.anyText;
  sought.patterns = given.text;
  sought.textKinds = given.textKinds;
  sought.language = given.language;
  sought.detector = given.detector;
  sought.classes = given.classes;
  if (sought.empty()) refuseArgument("nothing is sought.");
  if (sought.detector.empty() && !sought.classes.empty()) refuseArgument("classes go only with a detector.");
  return sought;
}

class AllFinders : public Finder {
 public:
  explicit AllFinders(const Sought& sought) : finders_(engine::detect::openFinders(engineSought(sought))) {}

  std::vector<String> labels() const override {
    std::vector<String> all;
    for (const auto& finder : finders_) {
      for (std::string& label : finder->labels()) all.push_back(std::move(label));
    }
    return all;
  }

  std::vector<Rect> find(InputArray image, const FindParams& params) const override {
    std::vector<String> labels;
    std::vector<float> scores;
    return findWithLabels(image, labels, scores, params);
  }

  std::vector<Rect> findWithLabels(InputArray image, std::vector<String>& labels, std::vector<float>& scores,
                                   const FindParams& params) const override {
    return guard("Finder::find", [&] {
      Source source(image, params.rgb);
      const engine::ConstImageView picture = source.onHost();
      engine::detect::FindSettings settings;
      if (!(params.threshold < 0)) settings.threshold = params.threshold;
      if (!(params.margin < 0)) settings.margin = params.margin;
      std::vector<Rect> rects;
      labels.clear();
      scores.clear();
      for (const auto& finder : finders_) {
        for (const engine::detect::Box& box : finder->find(picture, settings)) {
          const auto [x, y, width, height] = engine::detect::outlineOf(box);
          rects.push_back(Rect(x, y, width, height) & Rect(Point(), image.size()));
          labels.push_back(box.label);
          scores.push_back(static_cast<float>(box.score.value_or(1)));
        }
      }
      return rects;
    });
  }

 private:
  std::vector<std::unique_ptr<engine::detect::Finder>> finders_;
};

}  // namespace

Sought::Sought() : faces(false), plates(false), people(false), anyText(false) {}

FindParams::FindParams() : threshold(-1), margin(-1), rgb(false) {}

Finder::~Finder() = default;

Ptr<Finder> Finder::create(const Sought& sought) {
  return guard("Finder::create", [&] { return makePtr<AllFinders>(sought); });
}

}  // namespace cv::chaoscrypt
