#include "detect/labels/json.hpp"

#include <set>

#include "detect/labels/text_file.hpp"

namespace chaoscrypt::detect {
namespace {

/// Builds nothing. It finds what the parser lets pass, and words what it does not.
class Checker : public nlohmann::json_sax<Json> {
 public:
  explicit Checker(const InputFile& file) : file_(file) {}

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second)
      throw FileError(file_.name(), "\"" + name + "\" stands twice in one object. Remove one of them.");
    if (keys_.back().size() > kMostKeys)
      throw FileError(file_.name(), "an object has more than " + std::to_string(kMostKeys) + " members.");
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::detail::exception& error) override {
    const std::string cause = error.what();  // It starts with the error's number, in brackets.
    throw FileError(file_.name(), "is not valid JSON:" + cause.substr(cause.find(']') + 1, 300) + ".");
  }

 private:
  static constexpr std::size_t kDeepest = 64;      // Copying a value recurses.
  static constexpr std::size_t kMostKeys = 10000;  // An ordered object is searched from its start.

  bool enter() {
    if (keys_.size() == kDeepest)
      throw FileError(file_.name(), "is nested more than " + std::to_string(kDeepest) + " deep.");
    keys_.emplace_back();
    return true;
  }
  bool leave() {
    keys_.pop_back();
    return true;
  }

  const InputFile& file_;
  std::vector<std::set<std::string>> keys_;  // Of each open object.
};

/// Blanks each comma that only comments part from the end of its list, as when the last box is switched off.
std::string withoutLastCommas(std::string text) {
  std::size_t comma = std::string::npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.compare(at, 2, "//") == 0) {
      at = std::min(text.find_first_of("\r\n", at), text.size());
    } else if (text.compare(at, 2, "/*") == 0) {
      at = std::min(text.find("*/", at + 2), text.size()) + 1;
    } else if (std::isspace(static_cast<unsigned char>(text[at])) == 0) {
      if (text[at] == ']' && comma != std::string::npos) text[comma] = ' ';
      comma = text[at] == ',' ? at : std::string::npos;
      if (text[at] != '"') continue;
      for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
    }
  }
  return text;
}

}  // namespace

Json readJson(const InputFile& file) {
  const std::string text = withoutLastCommas(textOf(file));
  // The parser would take a zero byte for the end.
  if (text.find('\0') != std::string::npos)
    throw FileError(file.name(), "is not JSON. Save it as UTF-8 text.");
  Checker checker(file);
  Json::sax_parse(text, &checker, Json::input_format_t::json, true, true);
  return Json::parse(text, nullptr, true, true);
}

}  // namespace chaoscrypt::detect
