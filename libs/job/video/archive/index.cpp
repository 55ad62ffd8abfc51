#include "job/video/archive/index.hpp"

#include "job/video/archive/words.hpp"

namespace chaoscrypt::job::video::archive {
namespace {

using State = Segment::State;

constexpr std::string_view kMagic = "chaoscrypt-index";
constexpr int kVersion = 1;
constexpr std::size_t kLinkDigits = 32;

/// A cause that a later release has added is Unknown.
Outage::Cause causeOf(std::string_view name) {
  for (int code = 0; code <= static_cast<int>(Outage::Cause::Clock); ++code) {
    if (name == nameOf(static_cast<Outage::Cause>(code))) return static_cast<Outage::Cause>(code);
  }
  return Outage::Cause::Unknown;
}

}  // namespace

Index Index::parse(std::string_view text, Chain chain) {
  Index index;
  for (std::uint64_t number = 1; number == 1 || text.find('\n') != std::string_view::npos; ++number) {
    const std::size_t end = text.find('\n');
    const std::string_view line = end == std::string_view::npos ? "" : text.substr(0, end);
    const std::string_view entry = line.substr(0, line.rfind(' '));
    const std::string_view link = line.substr(std::min(entry.size() + 1, line.size()));
    const bool linked = (chain == Chain::Skipped && number > 1) || link == index.linkTo(entry);
    if (!linked || !index.apply(entry))
      throw Error(ErrorCode::Damaged, "its index is damaged in line " + std::to_string(number) + '.');
    index.link_ = link;
    text.remove_prefix(end + 1);
  }
  return index;
}

std::string Index::linkTo(std::string_view entry) const {
  return signing::Digest().add(link_).add(entry).text().substr(0, kLinkDigits);
}

bool Index::apply(std::string_view entry) {
  Words words(entry);
  const std::string_view kind = words.word();
  if (id.empty() != (kind == kMagic)) return false;
  if (kind == kMagic) {
    if (words.number() > kVersion)
      throw Error(ErrorCode::NewerFormat, "its index is from a later release. Update chaoscrypt.");
    id = words.word();
    signer = words.word();
  } else if (kind == "open" && !unfinished) {
    noteStart(unfinished.emplace(readOpening(words)));
  } else if ((kind == "closed" || kind == "recovered") && unfinished) {
    words.require(words.word() == unfinished->name);
    readClosing(words, *unfinished);
    words.require(!unfinished->digest.empty());
    unfinished->state = kind == "closed" ? State::Finished : State::Recovered;
    keep(*std::exchange(unfinished, std::nullopt));
  } else if (kind == "lost" && unfinished) {
    words.require(words.word() == unfinished->name);
    lost.push_back(*std::exchange(unfinished, std::nullopt));
    footageEnd = lost.back().start;
    ++closed;
  } else if (kind == "found" && rebuiltAt && !unfinished) {
    Segment segment = readOpening(words);
    readClosing(words, segment);
    segment.state = State::Found;
    noteStart(segment);
    keep(std::move(segment));
  } else if (kind == "break") {
    knownUntil = words.number();
    const Outage::Cause cause = causeOf(words.word());
    if (footageEnd && !lasting) lasting = Outage{*footageEnd, std::nullopt, cause};
  } else if (kind == "gap") {
    outages.push_back({words.number(), words.number(), Outage::Cause::Silent});
  } else if (kind == "deleted" && !kept.empty()) {
    words.require(words.word() == kept.front().name);
    words.number();
    deleted.push_back(std::move(kept.front()));
    kept.pop_front();
  } else if (kind == "rebuilt" && closed == 0) {
    rebuiltAt = words.number();
  } else {
    return false;
  }
  return words.tookAll();
}

void Index::noteStart(const Segment& segment) {
  if (footageEnd && (lasting || !segment.continues))
    outages.push_back({*footageEnd, segment.start, lasting ? lasting->cause : Outage::Cause::Unknown});
  lasting.reset();
  knownUntil = segment.start;
}

void Index::keep(Segment segment) {
  footageEnd = knownUntil = segment.end;
  kept.push_back(std::move(segment));
  ++closed;
}

std::string Index::add(const std::string& entry) {
  if (!apply(entry)) throw Error(ErrorCode::BadArgument, "the index cannot take the entry '" + entry + "'.");
  link_ = linkTo(entry);
  return entry + ' ' + link_ + '\n';
}

std::string Index::begin(const std::string& newId, const std::string& newSigner) {
  return add(lineOf({kMagic, std::to_string(kVersion), newId, newSigner}));
}

std::string Index::open(const Segment& segment) {
  return add(lineOf({"open", openingOf(segment)}));
}

std::string Index::close(const Segment& segment) {
  if (segment.state == State::Found) return add(lineOf({"found", openingOf(segment), closingOf(segment)}));
  return add(
      lineOf({segment.state == State::Finished ? "closed" : "recovered", segment.name, closingOf(segment)}));
}

std::string Index::giveUp() {
  return add(lineOf({"lost", unfinished ? unfinished->name : ""}));
}

std::string Index::interrupt(std::int64_t time, Outage::Cause cause) {
  return add(lineOf({"break", std::to_string(time), nameOf(cause)}));
}

std::string Index::gap(std::int64_t start, std::int64_t end) {
  return add(lineOf({"gap", std::to_string(start), std::to_string(end)}));
}

std::string Index::deleteOldest(std::int64_t time) {
  return add(lineOf({"deleted", kept.front().name, std::to_string(time)}));
}

std::string Index::markRebuilt(std::int64_t time) {
  return add(lineOf({"rebuilt", std::to_string(time)}));
}

std::optional<std::size_t> signedLength(std::string_view text, const signing::Signature& signature,
                                        const signing::PublicKey& signer) {
  constexpr std::size_t kMostUnsignedLines = 16;
  std::vector<std::size_t> ends{text.size()};
  while (ends.size() <= kMostUnsignedLines && ends.back() > 1)
    ends.push_back(text.rfind('\n', ends.back() - 2) + 1);
  signing::Digest digest(signature.hash());
  for (auto end = ends.rbegin(); end != ends.rend(); ++end) {
    digest.add(text.substr(digest.size(), *end - digest.size()));
    if (signature.holds(signer, kSignsIndex, digest)) return *end;
  }
  return std::nullopt;
}

}  // namespace chaoscrypt::job::video::archive
