#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

namespace chaoscrypt::test {

/// Gives `sort(keys, values)` keys with repeats and with the greatest value, and checks both arrays
/// afterwards.
template <class Key, class Sort>
void checkSort(std::size_t count, bool pairs, Sort&& sort) {
  std::mt19937_64 random(count);
  std::vector<Key> original(count);
  for (Key& key : original) key = random() % 4 == 0 ? ~Key{0} - random() % 3 : static_cast<Key>(random());
  std::vector<Key> keys = original;
  std::vector<std::uint32_t> values(count);
  std::iota(values.begin(), values.end(), 0);
  sort(keys, values);

  for (std::size_t i = 0; pairs && i < count; ++i) ASSERT_EQ(original.at(values[i]), keys[i]) << count;
  std::sort(values.begin(), values.end());
  ASSERT_TRUE(std::adjacent_find(values.begin(), values.end()) == values.end()) << count;
  std::sort(original.begin(), original.end());
  ASSERT_TRUE(keys == original) << count;
}

}  // namespace chaoscrypt::test
