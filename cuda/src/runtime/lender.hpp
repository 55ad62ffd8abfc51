// Lends what work on a GPU needs, within one budget of memory.
#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

namespace chaoscrypt::cuda {

/// Keeps each item for the next borrower. An item is made from the bytes that it may take, and its settle()
/// waits for the GPU's work on it without throwing. Thread-safe.
template <class Item>
class Lender {
  struct Slot {
    std::size_t bytes;
    std::optional<std::thread::id> borrower;
    std::unique_ptr<Item> item{};
  };

 public:
  struct Return {
    Lender* owner;
    Slot* slot;
    void operator()(Item* item) const {
      item->settle();
      owner->change([this] { slot->borrower.reset(); });
    }
  };
  using Loan = std::unique_ptr<Item, Return>;

  explicit Lender(std::size_t budget) : budget_(budget) {}

  std::size_t budget() const { return budget_; }

  /// An item of at least so many bytes, for which `make()` gives a unique_ptr if none is kept. It waits until
  /// the budget has room, and goes beyond it where that wait could never end: for an item that is too large
  /// alone, and for a thread that has a loan already.
  template <class Make>
  Loan borrow(std::size_t bytes, Make make) {
    Slot* slot = nullptr;
    {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return (slot = slotFor(bytes)) != nullptr; });
      slot->borrower = std::this_thread::get_id();
    }
    try {
      if (!slot->item) slot->item = make();
    } catch (...) {
      change([&] { slots_.remove_if([slot](const Slot& each) { return &each == slot; }); });
      throw;
    }
    return {slot->item.get(), Return{this, slot}};
  }

  /// Destroys the items that are not lent.
  void release() {
    change([this] { dropIdle(); });
  }

 private:
  template <class Change>
  void change(Change apply) {
    const std::lock_guard lock(mutex_);
    apply();
    changed_.notify_all();
  }

  void dropIdle() {
    slots_.remove_if([](const Slot& slot) { return !slot.borrower; });
  }

  Slot* slotFor(std::size_t bytes) {
    std::size_t lent = 0;
    std::size_t idle = 0;
    bool borrowsAlready = false;
    for (Slot& slot : slots_) {
      if (!slot.borrower && slot.bytes >= bytes) return &slot;
      (slot.borrower ? lent : idle) += slot.bytes;
      borrowsAlready = borrowsAlready || slot.borrower == std::this_thread::get_id();
    }
    if (lent + bytes > budget_ && lent > 0 && !borrowsAlready) return nullptr;
    if (lent + idle + bytes > budget_) dropIdle();  // They are all too small.
    return &slots_.emplace_back(Slot{bytes, {}});
  }

  std::size_t budget_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Slot> slots_;
};

}  // namespace chaoscrypt::cuda
