// YOLO: a text file for each picture, with a line for each box, in shares of the picture's sides.
#include <algorithm>
#include <cmath>
#include <sstream>

#include "detect/labels/formats.hpp"
#include "detect/labels/text_file.hpp"

namespace chaoscrypt::detect {
namespace {

Label labelFrom(const std::string& line, const std::vector<std::string>& names) {
  std::vector<double> numbers;
  std::istringstream words(line);
  for (std::string word; words >> word;) numbers.push_back(numberFrom(word));
  // An outline and a box with key points look alike, and either would be misread as the other.
  if (numbers.size() != 5 && numbers.size() != 6) {
    throw Error(ErrorCode::BadArgument,
                "has " + std::to_string(numbers.size()) +
                    " numbers. A box has its class, centre x, centre y, width, height and perhaps a score. "
                    "Export outlines and key points as boxes.");
  }
  if (numbers[0] < 0 || numbers[0] > 1e9 || numbers[0] != std::floor(numbers[0]))
    throw Error(ErrorCode::BadArgument, "the first number must be a class: 0, 1 and so on.");
  // A box that its detector has not clipped can reach a little beyond the picture.
  if (std::any_of(numbers.begin() + 1, numbers.begin() + 5,
                  [](double share) { return std::abs(share) > 1.5; }))
    throw Error(ErrorCode::BadArgument,
                "YOLO's numbers are shares of the picture's sides, from 0 to 1, not pixels.");
  const auto id = static_cast<std::size_t>(numbers[0]);
  Label label{numbers[1] - numbers[3] / 2,
              numbers[2] - numbers[4] / 2,
              numbers[1] + numbers[3] / 2,
              numbers[2] + numbers[4] / 2,
              {},
              std::to_string(id)};
  label.box.label = id < names.size() && !names[id].empty() ? names[id] : label.classId;
  if (numbers.size() == 6) label.box.score = numbers[5];
  return label;
}

}  // namespace

void readYolo(const std::string& text, const std::vector<std::string>& names, Entry& entry) {
  entry.fractions = true;
  std::size_t count = 0;
  for (const std::string& line : linesOf(text)) {
    ++count;
    if (!line.empty() && line.front() != '#')
      entry.labels.push_back(at("line " + std::to_string(count), [&] { return labelFrom(line, names); }));
  }
}

}  // namespace chaoscrypt::detect
