#pragma once

#include "model/world.hpp"

/// Finding agents once they are sorted by cell.
namespace chaoscrypt::boids {

/// The first agent in `cell` or a later one. A search costs the same however unevenly the cells are filled.
CHAOSCRYPT_SHARED std::uint32_t findCellStart(const std::uint32_t* sortedCells, std::uint32_t agents,
                                              std::uint32_t cell) {
  std::uint32_t low = 0;
  std::uint32_t high = agents;
  while (low < high) {
    const std::uint32_t middle = (low + high) / 2;
    if (sortedCells[middle] < cell) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/// Agents that lie together in memory.
struct Run {
  std::uint32_t begin;
  std::uint32_t end;
};

/// The candidates of an agent: those in the 3 x 3 cells around it, each once even in a narrower grid. Three
/// cells of a row are one run, or two where the row wraps round; the second is otherwise empty.
class Surroundings {
 public:
  /// `cellStarts` has one entry more than there are cells.
  CHAOSCRYPT_SHARED Surroundings(const Grid& grid, const std::uint32_t* cellStarts, const Agent& agent)
      : grid_(grid),
        cellStarts_(cellStarts),
        firstRow_(before(grid.rowOf(agent), grid.rows)),
        firstColumn_(before(grid.columnOf(agent), grid.columns)) {}

  CHAOSCRYPT_SHARED std::uint32_t runs() const { return 2 * span(grid_.rows); }

  CHAOSCRYPT_SHARED Run run(std::uint32_t index) const {
    std::uint32_t row = firstRow_ + index / 2;
    if (row >= grid_.rows) row -= grid_.rows;
    const std::uint32_t rowStart = row * grid_.columns;
    const std::uint32_t end = firstColumn_ + span(grid_.columns);
    const std::uint32_t wrapped = end > grid_.columns ? end - grid_.columns : 0;
    if (index % 2 == 0) return {cellStarts_[rowStart + firstColumn_], cellStarts_[rowStart + end - wrapped]};
    if (wrapped == 0) return {0, 0};
    return {cellStarts_[rowStart], cellStarts_[rowStart + wrapped]};
  }

 private:
  static CHAOSCRYPT_SHARED std::uint32_t before(std::uint32_t index, std::uint32_t count) {
    return (index == 0 ? count : index) - 1;
  }
  static CHAOSCRYPT_SHARED std::uint32_t span(std::uint32_t count) { return count < 3 ? count : 3; }

  Grid grid_;
  const std::uint32_t* cellStarts_;
  std::uint32_t firstRow_;
  std::uint32_t firstColumn_;
};

}  // namespace chaoscrypt::boids
