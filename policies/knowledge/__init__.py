"""What a resident has learnt. Plain dataclasses, so that a checkpoint can write them out."""
