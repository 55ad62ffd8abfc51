#include "detect/text/pattern.hpp"

#include <glib.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::detect {
namespace {

/// An IBAN that is written in boxes has a word for each of its 34 characters.
constexpr std::size_t kMostWords = 34;

std::size_t digitsIn(const std::string& word) {
  return std::count_if(word.begin(), word.end(), [](char c) { return g_ascii_isdigit(c); });
}

/// A word that is mostly digits gets digits for the letters that look like them, but for the first `kept`. It
/// loses the specks at its ends that were read as punctuation.
std::string asNumber(std::string word, std::size_t kept) {
  constexpr std::string_view kLetters = "OoQDIil|!]}ZzSsGbTBg";
  constexpr std::string_view kDigits = "00001111111225566789";
  constexpr const char* kSpecks = ".,:;'\"`";
  if (digitsIn(word) == 0) return word;
  word.erase(word.find_last_not_of(kSpecks) + 1);
  word.erase(0, word.find_first_not_of(kSpecks));
  if (2 * digitsIn(word) <= word.size()) return word;
  for (std::size_t i = kept; i < word.size(); ++i) {
    if (const std::size_t letter = kLetters.find(word[i]); letter != std::string_view::npos)
      word[i] = kDigits[letter];
  }
  return word;
}

/// Without the dashes that group a number's digits, or that end a row in the middle of a word.
std::string withoutDashes(const std::string& word) {
  static GRegex* const dashes = g_regex_new(R"((?<![^\d])\p{Pd}+(?![^\d])|\p{Pd}$)", {}, {}, nullptr);
  const std::unique_ptr<char, decltype(&g_free)> text(
      g_regex_replace_literal(dashes, word.c_str(), -1, 0, "", {}, nullptr), g_free);
  return text ? text.get() : word;
}

/// Whether it can be one group of a longer number. An amount or an address cannot.
bool isGroup(const std::string& word) {
  const std::size_t end = word.find_last_not_of(".,:;") + 1;
  return word.find_first_of(".,:@") >= end;
}

/// With each space, \s and class such as [ -] made optional, since OCR also drops spaces.
std::string withOptionalSpaces(const std::string& expression) {
  const auto rewrite = [](const GMatchInfo* match, GString* result, void* /*data*/) -> gboolean {
    const std::unique_ptr<char, decltype(&g_free)> atom(g_match_info_fetch(match, 0), g_free);
    const auto takes = [&](const char* text) { return g_regex_match_simple(atom.get(), text, {}, {}) != 0; };
    const bool isSpace =
        (atom.get()[0] != '\\' || std::strchr("sh ", atom.get()[1]) != nullptr) && takes(" ") && !takes("a0");
    g_string_append_printf(result, isSpace ? "(?:%s|)" : "%s", atom.get());
    return FALSE;
  };
  const std::unique_ptr<GRegex, decltype(&g_regex_unref)> atoms(
      g_regex_new(R"(\\Q.*?(?:\\E|$)|\\.| |\[\^?\]?(?:\[:\w+:\]|\\.|[^]])*\])", {}, {}, nullptr),
      g_regex_unref);
  const std::unique_ptr<char, decltype(&g_free)> text(
      g_regex_replace_eval(atoms.get(), expression.c_str(), -1, 0, {}, rewrite, nullptr, nullptr), g_free);
  return text ? text.get() : expression;
}

void raiseIf(GError* failure, const char* what) {
  const std::unique_ptr<GError, decltype(&g_error_free)> error(failure, g_error_free);
  if (error) throw Error(ErrorCode::BadArgument, what + std::string(error->message) + ".");
}

}  // namespace

TextPattern::TextPattern(const std::string& expression) {
  GError* failure = nullptr;
  GRegex* const regex = g_regex_new(expression.c_str(), {}, G_REGEX_MATCH_NOTEMPTY, &failure);
  raiseIf(failure, "a pattern is not a regular expression: ");
  spaced_.reset(regex, g_regex_unref);
  // A look-behind cannot hold anything optional.
  GRegex* const loose =
      g_regex_new(withOptionalSpaces(expression).c_str(), {}, G_REGEX_MATCH_NOTEMPTY, nullptr);
  joined_.reset(loose != nullptr ? loose : g_regex_ref(regex), g_regex_unref);
}

std::vector<TextPattern::Run> TextPattern::matchesIn(const std::vector<std::string>& words, Run part,
                                                     bool spaced) const {
  std::string text;
  std::vector<std::size_t> owners;  // The word of each byte. A space belongs to the word before it.
  for (std::size_t i = part.first; i <= part.second; ++i) {
    text += words[i] + (spaced && i < part.second ? " " : "");
    owners.resize(text.size(), i);
  }
  GMatchInfo* state = nullptr;
  GError* failure = nullptr;
  g_regex_match_full((spaced ? spaced_ : joined_).get(), text.data(), static_cast<gssize>(text.size()), 0, {},
                     &state, &failure);
  const std::unique_ptr<GMatchInfo, decltype(&g_match_info_free)> match(state, g_match_info_free);
  std::vector<Run> runs;
  for (; failure == nullptr && g_match_info_matches(state) != 0; g_match_info_next(state, &failure)) {
    int start = 0;
    int end = 0;
    g_match_info_fetch_pos(state, 0, &start, &end);
    if (start < end && text[start] == ' ') ++start;
    if (start < end) runs.emplace_back(owners[start], owners[end - 1]);
  }
  raiseIf(failure, "the pattern is too costly for a line of this picture: ");
  return runs;
}

/// Without spaces, \S+@\S+ would match a whole line. So a run is the fewest words that match, and it grows
/// only over groups of digits, such as the last of a number whose length varies.
void TextPattern::addRuns(const std::vector<std::string>& words, std::vector<Run>& runs) const {
  const auto goesOn = [&](std::size_t edge, std::size_t next) {
    return isGroup(words[edge]) && isGroup(words[next]) && digitsIn(words[next]) > 0;
  };
  std::set<Run> taken;
  std::set<Run> holdingMatch;
  for (std::size_t length = 1; length <= kMostWords; ++length) {
    for (std::size_t first = 0, last = length - 1; last < words.size(); ++first, ++last) {
      const Run run{first, last};
      const Run head{first, last - 1};
      const Run tail{first + 1, last};
      const bool fewest = holdingMatch.count(head) + holdingMatch.count(tail) == 0;
      const bool grows = (taken.count(head) > 0 && goesOn(last - 1, last)) ||
                         (taken.count(tail) > 0 && goesOn(first + 1, first));
      if (fewest || grows) {
        const std::vector<Run> found = matchesIn(words, run, false);
        if (std::count(found.begin(), found.end(), run) > 0) taken.insert(run);
      }
      if (!fewest || taken.count(run) > 0) holdingMatch.insert(run);
    }
  }
  const std::vector<Run> spaced = matchesIn(words, {0, words.size() - 1}, true);
  runs.insert(runs.end(), spaced.begin(), spaced.end());
  runs.insert(runs.end(), taken.begin(), taken.end());
}

std::vector<TextPattern::Run> TextPattern::runsIn(const std::vector<std::string>& words) const {
  std::vector<Run> runs;
  if (words.empty()) return runs;
  std::set<std::vector<std::string>> readings{words};
  // A number's first letter can be meant, as in a passport's.
  for (const std::size_t kept : {1, 0}) {
    std::vector<std::string> numbers = words;
    for (std::string& word : numbers) word = asNumber(word, kept);
    readings.insert(numbers);
    for (std::string& word : numbers) word = withoutDashes(word);
    readings.insert(numbers);
  }
  for (const std::vector<std::string>& reading : readings) addRuns(reading, runs);
  return runs;
}

}  // namespace chaoscrypt::detect
