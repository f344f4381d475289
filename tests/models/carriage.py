from exhibit.lab.models.carriage import Gantry as Gantry
