"""The basics. Change anything, and press Run."""


@fieldwise_init
struct Planet(Copyable, Writable):
    var name: String
    var days: Float64

    def orbits_in(self, years: Float64) -> Float64:
        return years * 365.25 / self.days


def main() raises:
    var planets: List = [Planet("Venus", 224.7), Planet("Mars", 687.0)]
    var orbits = Dict[String, Float64]()
    for planet in planets:
        orbits[planet.name] = planet.orbits_in(30)
        print(planet)
    print(t"In 30 years, Mars goes round {orbits['Mars']:.1f} times.")
