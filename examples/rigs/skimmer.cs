// A two-seat hovercraft. It rides 1.2 m up at rest, and makes 30 m/s, or 42 on its jets.
$Skimmer::Mass = 320;

datablock HoverVehicleData(Skimmer)
{
   mass = $Skimmer::Mass;
   density = 0.6;
   drag = 0;
   bodyFriction = 0.4;

   stabLenMin = 1.6;
   stabLenMax = 2.4;
   stabSpringConstant = 25 * $Skimmer::Mass;
   stabDampingConstant = 5 * $Skimmer::Mass;

   mainThrustForce = 4800;
   reverseThrustForce = 2000;
   strafeThrustForce = 1600;
   dragForce = 160;
   floatingThrustFactor = 0.5;
   brakingForce = 400;
   brakingActivationSpeed = 3;

   turboFactor = 1.4;
   maxEnergy = 100;
   rechargeRate = 0.4;
   minJetEnergy = 20;
   jetEnergyDrain = 1;

   gyroDrag = 8;
   steeringForce = 1200;
   rollForce = 500;
   pitchForce = 400;
   normalForce = 5000;
   restorativeForce = 2000;
};

// The same craft, lighter and quicker.
datablock HoverVehicleData(SkimmerSport : Skimmer)
{
   mass = $Skimmer::Mass - 60;
   mainThrustForce = Skimmer.mainThrustForce * 1.25;
};
