// The command line's words for what the job has to tell.
#pragma once

#include "job/picture/open.hpp"

namespace chaoscrypt::apps::cli {

struct Wording {
  std::string line;
  bool isAdvice = false;  ///< It holds for every file of a run alike, and is said once.
};

/// Both are names for messages.
Wording wordingOf(const job::Notice& notice, const std::string& input, const std::string& output);

/// Such as "3 boxes (face: 2, plate: 0, text: 1)". What was `sought` is counted even if there is none.
std::string boxesText(const std::vector<std::string>& labels, const std::vector<std::string>& sought = {});

std::string damageText(const job::Restored& restored, Recovery recovery);

}  // namespace chaoscrypt::apps::cli
