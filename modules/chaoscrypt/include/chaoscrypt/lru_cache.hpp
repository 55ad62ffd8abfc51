#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "chaoscrypt/fork_barrier.hpp"

namespace chaoscrypt {

/// A thread-safe, bounded cache. Threads that miss on one key wait for a single computation of its value.
template <class Id, class Value>
class LruCache {
 public:
  /// The newest value is kept whatever it weighs.
  explicit LruCache(std::size_t capacity) : capacity_(capacity) {}

  /// `make` returns a std::shared_ptr<Value>. If it throws, the next call tries again.
  template <class Make>
  std::shared_ptr<Value> get(const Id& id, std::size_t weight, Make&& make) {
    const ForkBarrier barrier;
    const std::shared_ptr<Entry> entry = touch(id, weight);
    const std::lock_guard<std::mutex> lock(entry->mutex);
    if (!entry->value) entry->value = make();
    return entry->value;
  }

 private:
  struct Entry {
    Id id;
    std::size_t weight = 0;
    std::mutex mutex;
    std::shared_ptr<Value> value;
  };
  using Entries = std::list<std::shared_ptr<Entry>>;

  std::shared_ptr<Entry> touch(const Id& id, std::size_t weight) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (const auto found = index_.find(id); found != index_.end()) {
      entries_.splice(entries_.begin(), entries_, found->second);
      return entries_.front();
    }
    entries_.push_front(std::make_shared<Entry>());
    entries_.front()->id = id;
    entries_.front()->weight = weight;
    index_[id] = entries_.begin();
    weight_ += weight;
    while (weight_ > capacity_ && entries_.size() > 1) {
      weight_ -= entries_.back()->weight;
      index_.erase(entries_.back()->id);
      entries_.pop_back();
    }
    return entries_.front();
  }

  std::mutex mutex_;
  Entries entries_;  // The most recently used first.
  std::map<Id, typename Entries::iterator> index_;
  std::size_t weight_ = 0;
  std::size_t capacity_;
};

}  // namespace chaoscrypt
