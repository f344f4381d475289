from exhibit.lab.models.grbl import Plotter as Plotter
