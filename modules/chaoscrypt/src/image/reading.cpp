#include "chaoscrypt/reading.hpp"

namespace chaoscrypt {

std::vector<Reading> Reading::allFor(PixelFormat seen) {
  std::vector<std::size_t> colourCounts{seen.colours()};
  if (seen.channels() == 4) colourCounts.push_back(7 - seen.colours());
  if (seen.channels() >= 3) colourCounts.push_back(1);
  std::vector<Reading> readings;
  for (int turn = 0; turn < 8; ++turn) {
    for (const std::size_t colours : colourCounts) {
      for (int variant = 0; variant < 4; ++variant) {
        const Reading reading{(turn & 4) != 0, (turn & 1) != 0,    (turn & 2) != 0,
                              colours,         (variant & 1) != 0, (variant & 2) != 0};
        if ((!reading.swapped || colours >= 3) && (!reading.widened || seen.sample == Sample::U16))
          readings.push_back(reading);
      }
    }
  }
  return readings;
}

const std::uint8_t* Reading::pixel(ConstImageView seen, std::size_t x, std::size_t y) const {
  if (flippedX) x = width(seen.info) - 1 - x;
  if (flippedY) y = height(seen.info) - 1 - y;
  return transposed ? seen.at(y, x) : seen.at(x, y);
}

}  // namespace chaoscrypt
