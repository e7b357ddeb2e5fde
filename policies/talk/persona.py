from pydantic import BaseModel


class Persona(BaseModel):
    name: str = ""
