"""A language model writes the reply and chooses an action. Code checks both, or answers offline."""

from policies.talk.model.consulting import MODEL_HAS, answer, receive, reword, settle

__all__ = ["MODEL_HAS", "answer", "receive", "reword", "settle"]
