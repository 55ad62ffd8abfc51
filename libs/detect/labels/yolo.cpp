// YOLO: a text file for each picture, with a line for each box or outline, in shares of the picture's sides.
#include <unistd.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "detect/labels/formats.hpp"
#include "detect/labels/text_file.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::detect {
namespace {

using Numbers = std::vector<double>;

Label boxOf(const Numbers& numbers) {
  return {numbers[0] - numbers[2] / 2,
          numbers[1] - numbers[3] / 2,
          numbers[0] + numbers[2] / 2,
          numbers[1] + numbers[3] / 2,
          {}};
}

/// Grows `label` around the points. A last, single number is a score or a track.
Label around(Label label, const Numbers& numbers) {
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
    label = {std::min(label.left, numbers[i]),
             std::min(label.top, numbers[i + 1]),
             std::max(label.right, numbers[i]),
             std::max(label.bottom, numbers[i + 1]),
             {}};
  }
  return label;
}

bool holds(const Label& box, double x, double y) {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

/// Whether a box and its key points, of `step` numbers each, would explain the line. An unseen point is at 0.
bool fitsKeyPoints(const Numbers& numbers, std::size_t step) {
  bool fits = numbers.size() >= 4 + step && (numbers.size() - 4) % step <= 1;
  for (std::size_t i = 4; fits && i + step <= numbers.size(); i += step)
    fits = holds(boxOf(numbers), numbers[i], numbers[i + 1]) || (numbers[i] == 0 && numbers[i + 1] == 0);
  return fits;
}

/// An outline and a box with key points can look alike. Where both fit, it covers both.
Label shapeOf(const Numbers& numbers, bool keyPoints) {
  const bool flagged =
      std::any_of(numbers.begin() + 4, numbers.end(), [](double number) { return number == 2; });
  if (numbers.size() < 6 || keyPoints || (flagged && fitsKeyPoints(numbers, 3))) return boxOf(numbers);
  const Label box = boxOf(numbers);
  const bool alsoBox =
      (fitsKeyPoints(numbers, 2) || fitsKeyPoints(numbers, 3)) && !holds(box, numbers[2], numbers[3]);
  return around(alsoBox ? box : Label{numbers[0], numbers[1], numbers[0], numbers[1], {}}, numbers);
}

Label labelFrom(const std::string& line, const YoloSet& set) {
  Numbers numbers;
  std::string last;
  std::istringstream words(line);
  for (std::string word; words >> word; last = word) numbers.push_back(numberFrom(word));
  if (numbers.size() < 5) {
    throw Error(ErrorCode::BadArgument,
                "has " + std::to_string(numbers.size()) +
                    " numbers. A box has its class, centre x, centre y, width and height.");
  }
  if (numbers[0] < 0 || numbers[0] > 1e9 || numbers[0] != std::floor(numbers[0]))
    throw Error(ErrorCode::BadArgument, "the first number must be a class: 0, 1 and so on.");
  const auto id = static_cast<std::size_t>(numbers[0]);
  numbers.erase(numbers.begin());

  // A tracker ends the line with a whole number. After more numbers, a 1 or 2 is a point's.
  const bool whole = numbers.size() > 4 && last.find('.') == std::string::npos;
  const bool tracked = whole && (numbers.back() > 2 || (numbers.size() <= 6 && numbers.back() >= 1));
  if (tracked) numbers.pop_back();
  Label label = shapeOf(numbers, set.keyPoints);

  // A box that its detector has not clipped can reach a little beyond the picture.
  if (std::any_of(numbers.begin(), numbers.begin() + 4, [](double share) { return std::abs(share) > 1.5; }))
    throw Error(ErrorCode::BadArgument,
                "YOLO's numbers are shares of the picture's sides, from 0 to 1, not pixels.");
  label.classId = std::to_string(id);
  label.box.label = set.names.count(id) > 0 ? set.names.at(id) : label.classId;
  if (numbers.size() == 5) label.box.score = numbers[4];
  return label;
}

void readYaml(const std::string& path, YoloSet& set) try {
  const YAML::Node document = YAML::Load(textOf(InputFile(path)));
  set.keyPoints = document["kpt_shape"].IsDefined();
  const YAML::Node names = document["names"];
  for (const auto& name : names) {
    if (names.IsMap()) set.names[name.first.as<std::size_t>()] = name.second.as<std::string>();
    if (names.IsSequence()) set.names.emplace(set.names.size(), name.as<std::string>());
  }
} catch (const YAML::Exception& error) {
  throw Error(ErrorCode::BadArgument, path + ": is not a data set's YAML: " + error.what() + ".");
}

}  // namespace

YoloSet readYoloSet(const std::string& folder, std::set<std::string>& files) {
  YoloSet set;
  for (const char* place : {"", "../", "../../"}) {
    for (const char* name : {"data.yaml", "dataset.yaml", "data.yml", "classes.txt", "obj.names"}) {
      const std::string path = inFolder(folder, place) + name;
      if (access(path.c_str(), F_OK) != 0) continue;
      files.insert(path);
      if (std::string_view(name).find(".y") != std::string_view::npos) {
        readYaml(path, set);
        return set;
      }
      const std::vector<std::string> lines = linesOf(textOf(InputFile(path)));
      for (std::size_t id = 0; id < lines.size(); ++id) {
        if (!lines[id].empty()) set.names[id] = lines[id];
      }
      return set;
    }
  }
  return set;
}

void readYolo(const std::string& text, const YoloSet& set, Entry& entry) {
  entry.fractions = true;
  std::size_t count = 0;
  for (const std::string& line : linesOf(text)) {
    ++count;
    if (!line.empty() && line.front() != '#')
      entry.labels.push_back(at("line " + std::to_string(count), [&] { return labelFrom(line, set); }));
  }
}

}  // namespace chaoscrypt::detect
