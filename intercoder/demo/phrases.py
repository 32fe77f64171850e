"""The parts that the demo's tweets are made of. No one wrote any of them on Twitter."""

# English, French and Dutch name, latitude, longitude.
TOWNS = (
    ("Brussels", "Bruxelles", "Brussel", 50.85, 4.35),
    ("Antwerp", "Anvers", "Antwerpen", 51.22, 4.40),
    ("Ghent", "Gand", "Gent", 51.05, 3.72),
    ("Liège", "Liège", "Luik", 50.63, 5.57),
    ("Bruges", "Bruges", "Brugge", 51.21, 3.22),
    ("Namur", "Namur", "Namen", 50.47, 4.87),
    ("Leuven", "Louvain", "Leuven", 50.88, 4.70),
    ("Mons", "Mons", "Bergen", 50.45, 3.95),
    ("Ostend", "Ostende", "Oostende", 51.22, 2.92),
    ("Charleroi", "Charleroi", "Charleroi", 50.41, 4.44),
    ("Hasselt", "Hasselt", "Hasselt", 50.93, 5.34),
    ("Arlon", "Arlon", "Aarlen", 49.68, 5.82),
)

CLEAR = {
    "EN": (
        "The train to {town} is {n} minutes late and the board just says sorry",
        "First day of sun in {town} and every terrace is full",
        "Can anyone recommend a bike repair shop in {town} that opens on Sundays?",
        "Queued {n} minutes for fries in {town}. Worth every one of them",
        "Moving to {town} next month, send me your best tips",
        "Lost my umbrella again, this time on a tram in {town}",
        "Lovely concert in {town} last night, my ears are still ringing",
        "{n} kilometres of traffic towards {town}, so here comes another podcast",
    ),
    "FR": (
        "Le train pour {town} a encore {n} minutes de retard",
        "Enfin du soleil à {town}, toutes les terrasses sont pleines",
        "Quelqu'un connaît un bon réparateur de vélos à {town} ?",
        "{n} minutes de file pour des frites à {town}, et je ne regrette rien",
        "Il drache sur {town} et mon parapluie est resté à la maison",
        "Quelle ambiance hier soir à {town}, merci à tout le monde",
        "Petit tour au marché de {town} avant d'aller travailler",
        "Déjà {n} kilomètres de bouchons vers {town}, bon courage à tous",
    ),
    "NL": (
        "De trein naar {town} heeft alweer {n} minuten vertraging",
        "Eindelijk zon in {town}, alle terrasjes zitten vol",
        "Kent iemand een goede fietsenmaker in {town}?",
        "{n} minuten aangeschoven voor frietjes in {town}, en het was het waard",
        "Kletsnat thuisgekomen, het blijft maar gieten in {town}",
        "Wat een sfeer gisterenavond in {town}, merci allemaal",
        "Nog snel even naar de markt in {town} voor het werk begint",
        "Al {n} kilometer file richting {town}, sterkte iedereen",
    ),
    "other/unknown": (
        "Der Zug nach {town} hat schon wieder {n} Minuten Verspätung",
        "Tres días en {town} y no ha parado de llover",
        "Che bella {town} sotto la pioggia",
        "Bugün {town} çok güzel, herkes dışarıda",
        "وصلت إلى بروكسل والجو بارد جدا",
        "Finalmente sol em {town}, vamos passear",
    ),
}

# Short or mixed: what trips up detectors, and sometimes people.
UNCLEAR = {
    "EN": ("Bon appétit from {town}, folks", "so gezellig here", "en route to {town}", "omg yes"),
    "FR": ("Week-end shopping à {town}", "trop cool le live", "ok top, à tantôt", "mdr le timing"),
    "NL": ("amai, nice goal", "weekend in {town}, zalig", "allez, salut hé", "kei chill daar"),
    "other/unknown": (
        "{town} 📸",
        "hahahaha 😂😂",
        "{town} 1 - 1 ⚽",
        "☕🥐",
        "pfff",
        "Café {town}",
    ),
}

ENDINGS = ("", "", "", "", " ☀️", " 🙃", " 🚲", " ❤️", " #Belgium", " #SNCB", " #NMBS", " #weekend")
# What Twitter's label may be where it is none of the three.
OTHER_LABELS = ("und", "und", "und", "de", "es", "it", "tr", "ar", "pt", "tl", "in")
LABELS_OF_CLEAR_OTHERS = ("de", "es", "it", "tr", "ar", "pt")
